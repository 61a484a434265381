"""One file for each signal that two sentences translate each other."""
