"""Trains the nets by self-play: `python3 build.py train`. See docs/training.md."""
