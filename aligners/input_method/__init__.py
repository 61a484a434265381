"""Typing Tamil, Telugu and Kannada in Latin letters. `decoder.suggest` is the way in, and `fit` makes the models."""
