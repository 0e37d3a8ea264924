"""What the desk and the hint show."""
