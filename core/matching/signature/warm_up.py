"""Have the kernels ready before anyone waits for them."""

import numpy as np

from core.ink.sample import Sample
from core.matching.dtw.distance import Lanes
from core.matching.signature.channels import Channels
from core.matching.signature.cleaning import clean
from core.matching.signature.copies import same_line
from core.matching.signature.differences import Differences, Signature
from core.matching.signature.prefilter import Prefilter, coarse_descriptor


def warm_up() -> None:
    """Load the compiled kernels; the first call after installing compiles them."""
    line = np.arange(2.0)
    sample = Sample(
        x=line, y=line, time=line, stroke=np.zeros(2, np.int32), contact=np.ones(2, bool)
    )
    cleaned = clean(sample)
    signature = Signature.of(cleaned, Channels("none"))
    Differences.of(signature, [signature]).summary()
    Lanes([signature.series.aligned]).distances(signature.series.aligned)
    cleaned.shape.differences(cleaned.shape)
    same_line(cleaned, cleaned)
    Prefilter(coarse_descriptor(sample)[None]).distances(sample)
