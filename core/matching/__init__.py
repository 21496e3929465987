"""How alike two writings are. Nothing here knows of ratios or outcomes."""
