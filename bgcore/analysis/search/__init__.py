"""Finds decisions among many matches. See docs/search.md."""
