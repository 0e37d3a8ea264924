"""Hints, the tutor, and stepping through a reviewed match."""
