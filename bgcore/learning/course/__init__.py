"""The course: its chapters, lessons and their answers. See docs/learning.md."""
