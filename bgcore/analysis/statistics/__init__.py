"""Sums up many matches, for the library and for `bgcore stats`. See docs/statistics.md."""
