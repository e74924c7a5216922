"""Which files and methods to check: paths, the index, or a range of commits."""
