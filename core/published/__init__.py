"""The selectors and classifiers of the two published methods."""
