"""Judges the choice that was made, and the roll."""
