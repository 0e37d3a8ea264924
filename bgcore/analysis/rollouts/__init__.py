"""Plays choices out many times, and stores the result."""
