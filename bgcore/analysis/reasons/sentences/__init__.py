"""The English for each code of a reason. `{play}` is the better play, or "It"."""
