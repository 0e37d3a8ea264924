"""Judges decisions, explains errors, rolls out, reviews matches and adds up statistics."""
