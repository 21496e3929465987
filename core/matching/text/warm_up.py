"""Have the kernels for text ready before anyone waits for them."""

import numpy as np

from core.ink.sample import Sample
from core.matching.text.ductus import likeness_in_words
from core.matching.text.embedding import encode, stored_vectors
from core.matching.text.streams import FORM


def warm_up() -> None:
    """Load the compiled kernels; the first call after installing compiles them."""
    line = np.arange(3.0)
    sample = Sample(
        x=line, y=line, time=line, stroke=np.zeros(3, np.int32), contact=np.ones(3, bool)
    )
    likeness_in_words([sample], [sample])
    stored_vectors(encode([sample]), FORM, np.arange(1))
