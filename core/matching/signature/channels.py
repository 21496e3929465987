"""Which of the recorded channels a comparison may use."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import reduce
from operator import and_
from typing import Literal, get_args

import numpy as np

from core.ink.sample import Floats, Sample

Timing = Literal["full", "strokes", "none"]
TIMINGS: tuple[Timing, ...] = get_args(Timing)


@dataclass(frozen=True)
class Channels:
    """Besides position: how much of the timing, and whether pressure, pen angles and size count."""

    timing: Timing = "full"
    """Just "strokes" where the pauses between strokes are unknown; "none" without a clock."""
    pressure: bool = False
    angles: bool = False
    size: bool = False

    @property
    def name(self) -> str:
        """As in "full timing+pressure+size"."""
        extras = (name for name in ("pressure", "angles", "size") if getattr(self, name))
        return "+".join((f"{self.timing} timing", *extras))

    @classmethod
    def of(cls, sample: Sample) -> "Channels":
        """What one sample offers. A channel that never changes was not really measured."""
        if sample.time is None:
            return cls("none", size=True)
        pressure = _varies(sample.pressure, sample)
        angles = pressure and sample.altitude is not None and _varies(sample.azimuth, sample)
        return cls("full" if sample.pauses_measured else "strokes", pressure, angles, size=True)

    def __and__(self, other: "Channels") -> "Channels":
        return Channels(
            max(self.timing, other.timing, key=TIMINGS.index),
            self.pressure and other.pressure,
            self.angles and other.angles,
            self.size and other.size,
        )

    def between(self, units: Set[str], *, same_device: bool) -> "Channels":
        """Less what differs between devices: each has its own pressure curve and pixel."""
        size = units == {"mm"} or (same_device and len(units) == 1)
        return self & Channels("full", same_device, same_device, size)


def shared_channels(samples: Sequence[Sample], *, same_device: bool) -> Channels:
    """What all the samples measured alike."""
    offered = reduce(and_, map(Channels.of, samples))
    return offered.between({sample.unit for sample in samples}, same_device=same_device)


def _varies(values: Floats | None, sample: Sample) -> bool:
    return values is not None and bool(np.ptp(values[sample.contact]) > 0)
