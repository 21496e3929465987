"""A published feature: its definition for the reader, beside the code that computes it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.features.trace import Trace
from core.ink.sample import Floats, Sample


@dataclass(frozen=True)
class Feature:
    name: str
    """As the paper spells it."""
    unit: str
    """`{length}` stands for the sample's length unit."""
    meaning: str
    formula: str
    compute: Callable[[Trace], float]
    channels: tuple[str, ...] = ()
    """Needed besides x and y."""
    reading: str = ""
    """What we chose where the paper is unclear."""
    needs_pauses: bool = False
    circular: bool = False
    fixed_length: bool = False
    """Whether the formula holds a constant in the sample's length unit."""

    @property
    def label(self) -> str:
        return self.name

    @property
    def depends_on_unit(self) -> bool:
        return self.fixed_length or "{length}" in self.unit


def extract(features: Sequence[Feature], sample: Sample) -> Floats:
    """A value for each feature, or NaN where the sample lacks what it needs."""
    trace, channels = Trace(sample), set(sample.channels)
    pauses_known = sample.pauses_measured or sample.stroke_count == 1
    return np.array(
        [
            feature.compute(trace)
            if channels.issuperset(feature.channels) and (pauses_known or not feature.needs_pauses)
            else math.nan
            for feature in features
        ],
        dtype=float,
    )
