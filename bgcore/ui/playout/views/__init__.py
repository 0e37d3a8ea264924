"""The screens of playing out."""
