"""Each module with a `measure()` that yields Figures is a benchmark of `scripts/bench`."""
