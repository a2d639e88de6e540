"""Learning from a few labels and many unlabeled examples."""
