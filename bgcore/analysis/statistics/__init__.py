"""Many matches at once: what the library shows, and `bgcore stats` prints. See docs/season.md."""
