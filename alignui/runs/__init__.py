"""Jobs, candidate alignments and trained rankers."""
