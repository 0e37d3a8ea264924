"""Building, training and benchmarks. None of this is shipped."""
