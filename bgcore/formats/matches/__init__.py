"""Other programs' match files."""
