"""Named measurements of one sample."""
