"""A terminal tutor for learning theory."""
