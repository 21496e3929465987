"""Which of the recorded channels a comparison may use."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.ink.sample import Sample

Timing = Literal["full", "strokes", "none"]


@dataclass(frozen=True)
class Channels:
    timing: Timing = "full"
    """"strokes" where the pauses between strokes are unknown; "none" without a clock."""
    pressure: bool = False
    angles: bool = False
    size: bool = False

    @property
    def name(self) -> str:
        extras = (name for name in ("pressure", "angles", "size") if getattr(self, name))
        return "+".join((f"{self.timing} timing", *extras))


def shared_channels(samples: Sequence[Sample], *, same_device: bool) -> Channels:
    """What all the samples measured alike. Each pad and pen has its own pressure curve."""
    timing: Timing = "full"
    if any(sample.time is None for sample in samples):
        timing = "none"
    elif not all(sample.pauses_measured for sample in samples):
        timing = "strokes"
    pressure = same_device and timing != "none" and all(_varies(s, "pressure") for s in samples)
    angles = pressure and all(s.azimuth is not None and s.altitude is not None for s in samples)
    units = {sample.unit for sample in samples}
    return Channels(
        timing, pressure, angles, size=units == {"mm"} or (same_device and len(units) == 1)
    )


def _varies(sample: Sample, channel: str) -> bool:
    values = getattr(sample, channel)
    return values is not None and bool(np.ptp(values[sample.contact]) > 0)
