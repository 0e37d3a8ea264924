"""How the easy levels err: by habit, as people do."""
