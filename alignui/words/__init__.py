"""Word links, the lexicon and the concordance."""
