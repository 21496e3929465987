"""Have the kernels ready before anyone waits for them."""

import numpy as np

from core.ink.sample import Sample
from core.matching.dtw.distance import Lanes
from core.matching.signature.channels import Channels
from core.matching.signature.prefilter import Prefilter, coarse_descriptor
from core.matching.signature.preprocessing import prepare
from core.matching.signature.residuals import residuals


def warm_up() -> None:
    """Load the compiled kernels; the first call after installing compiles them."""
    line = np.arange(2.0)
    sample = Sample(x=line, y=line, stroke=np.zeros(2, np.int32), contact=np.ones(2, bool))
    series = prepare(sample, Channels("none"))
    residuals(series, series)
    Lanes([series.aligned]).distances(series.aligned)
    Prefilter(coarse_descriptor(sample)[None]).distances(sample)
