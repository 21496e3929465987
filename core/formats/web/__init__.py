"""Pen data saved as JSON."""
