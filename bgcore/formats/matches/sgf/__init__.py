"""GNU Backgammon's .sgf files."""
