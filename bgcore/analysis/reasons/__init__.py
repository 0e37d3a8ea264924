"""Says in words why a choice was wrong. See docs/analysis.md."""
