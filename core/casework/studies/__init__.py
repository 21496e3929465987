"""Studies of the laboratory's own gallery: validation, and experiments with published methods."""
