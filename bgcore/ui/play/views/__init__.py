"""What play draws."""
