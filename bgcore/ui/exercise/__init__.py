"""What lessons, problems, quizzes and the opening drill share. See docs/learning.md."""
