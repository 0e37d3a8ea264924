"""The course, problems, practice, openings and collections."""
