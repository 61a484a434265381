"""Work done in the background. The Job table is the one record of it, whichever engine hands it to the workers."""
