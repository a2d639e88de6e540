"""Answering exercises: practice, review, mock exams, and the record of them."""
