"""Word alignment. Nothing is imported here, because the sentence aligners load Model 1 alone."""
