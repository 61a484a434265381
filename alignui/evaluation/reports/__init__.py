"""The tables and charts of each page of scores."""
