"""Positions that a player keeps, and what can be done with a set of them."""
