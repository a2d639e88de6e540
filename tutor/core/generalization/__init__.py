"""From a sample to the distribution behind it: errors, bounds, and the choice of a model."""
