"""Brings what earlier releases have stored to today's formats. See docs/saving.md."""
