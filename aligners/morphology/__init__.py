"""Words taken apart and put together, and their parts of speech."""
