"""What a student has done, kept between runs."""
