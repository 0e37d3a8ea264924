"""A match as the page holds it: its seats, its clock and its save."""
