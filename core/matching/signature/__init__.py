"""Compare two performances of the same movement by dynamic time warping."""
