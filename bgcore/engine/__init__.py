"""The computer opponent: Python decides what to ask, and the C kernel works out the numbers."""
