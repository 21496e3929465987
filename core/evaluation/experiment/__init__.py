"""Experiments with the published methods, under the papers' own protocols."""
