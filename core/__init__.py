"""InkTrace's analysis, storage and command line. Internal: not a public API."""

__version__ = "0.1.0"
