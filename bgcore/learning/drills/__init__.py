"""Counting against the clock. See docs/learning.md."""
