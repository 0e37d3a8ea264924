"""Drills against the clock, and the match equity table. See docs/learning.md."""
