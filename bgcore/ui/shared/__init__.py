"""What several features use, beyond the page's own machinery in `app`."""
