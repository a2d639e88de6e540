"""Exercises: their files, the kinds of answer, and typed arithmetic."""
