"""Dynamic time warping (DTW): compiled kernels for distances and for the warping path."""
