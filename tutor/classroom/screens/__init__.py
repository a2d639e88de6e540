"""What the presenter and the students see."""
