"""The alignment and style engines."""
