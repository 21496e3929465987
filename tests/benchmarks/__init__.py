import core  # noqa: F401  Ahead of NumPy, whose threads it sets.
