"""Positions as text: ours, and other programs' IDs."""
