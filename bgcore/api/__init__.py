"""What `import bgcore` offers. Its names are public there, and not by these modules' paths."""
