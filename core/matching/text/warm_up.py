"""Have the style engine's kernels ready before anyone waits for them."""

import numpy as np

from core.ink.details import Writing
from core.ink.sample import Sample
from core.matching.text.ductus import ductus, nearest_distances
from core.matching.text.model import StyleModel
from core.matching.text.question import Question


def warm_up() -> None:
    """Load the compiled kernels; the first call after installing compiles them."""
    line = np.arange(3.0)
    sample = Sample(
        x=line, y=line, time=line, stroke=np.zeros(3, np.int32), contact=np.ones(3, bool)
    )
    if (steps := ductus(sample)) is not None:
        nearest_distances([steps], [steps])
    bare = StyleModel((), np.empty(0))
    Question.of(bare, [Writing(sample)], bare.encode([sample]))
