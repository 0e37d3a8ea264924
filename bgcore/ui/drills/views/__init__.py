"""What the drills show."""
