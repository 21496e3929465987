"""Splits, error rates and curves."""
