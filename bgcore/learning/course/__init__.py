"""The course, the bank of problems and a learner's progress. See docs/learning.md."""
