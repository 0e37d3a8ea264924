"""Reviews a whole match."""
