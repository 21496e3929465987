"""Synthetic writers, for the demo, tests and load."""
