"""InkTrace's analysis, storage and command line. Internal: not a public API."""

import os

__version__ = "0.2.0"

# The matrices are small: more threads gain nothing, and on a busy computer they wait for each
# other. NumPy reads this when it is first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
