"""The mistake-bound model: learners that predict and then see the label, and their adversaries."""
