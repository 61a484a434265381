"""Morphology, names, the language model and draft translation."""
