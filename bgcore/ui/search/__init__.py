"""The search through every decision, in matches and collections."""
