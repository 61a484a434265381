"""Finding the best links, given their scores."""
