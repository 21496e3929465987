"""Have the kernels ready before anyone waits for them."""

import numpy as np

from core.ink.sample import Sample
from core.matching.alignment.channels import Channels
from core.matching.alignment.lanes import Lanes
from core.matching.alignment.outline import Outlines, outline
from core.matching.alignment.preparation import prepare
from core.matching.alignment.residuals import residuals


def warm_up() -> None:
    """Load the compiled kernels; the first call after installing compiles them."""
    line = np.arange(2.0)
    sample = Sample(x=line, y=line, stroke=np.zeros(2, np.int32), contact=np.ones(2, bool))
    series = prepare(sample, Channels("none"))
    residuals(series, series)
    Lanes([series.aligned]).distances(series.aligned)
    Outlines(outline(sample)[None]).distances(sample)
