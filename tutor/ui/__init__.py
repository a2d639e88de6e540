"""The Textual app. It draws values and turns input into new ones; the core does the mathematics."""
