"""Playing one position out again and again, with a tally of the results."""
