"""Pen data and the movement it records."""
