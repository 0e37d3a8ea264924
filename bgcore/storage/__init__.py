"""The one store for all that a player makes. See docs/saving.md."""
