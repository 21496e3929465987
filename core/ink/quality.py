"""How well a sample was recorded, and how much there is of it."""

from dataclasses import dataclass

import numpy as np

from core.ink.kinematics import inked_steps
from core.ink.parameters import GAP_STEPS, LOW_RATE, SATURATED_SHARE, SHORTEST_GAP
from core.ink.sample import OPTIONAL_CHANNELS, Sample


@dataclass(frozen=True, kw_only=True)
class Quality:
    """None marks what the recording cannot tell."""

    points: int
    """In contact."""
    points_in_air: int
    strokes: int
    ink_length: float
    """In the sample's length unit."""
    ink_seconds: float | None
    rate: float | None
    """Points a second within strokes, leaving out gaps."""
    gaps: int | None
    longest_gap: float | None
    saturation: float | None
    """The share of the points in contact that have the highest pressure."""
    missing_channels: tuple[str, ...]

    @property
    def concerns(self) -> tuple[str, ...]:
        """What limits the examination, one sentence each."""
        found = []
        if "time" in self.missing_channels:
            found.append("No time was recorded, so speed and fluency cannot be examined.")
        if self.rate is not None and self.rate < LOW_RATE:
            found.append(f"At {self.rate:.0f} points a second, quick movements are blurred.")
        if self.gaps and self.longest_gap:
            gaps = "a gap" if self.gaps == 1 else f"{self.gaps:,} gaps, the longest"
            found.append(f"The strokes have {gaps} of {self.longest_gap:.2f} s without points.")
        if self.saturation is not None and self.saturation > SATURATED_SHARE:
            found.append(
                f"Pressure stays at its highest level for {self.saturation:.0%} of the ink, so "
                "harder pressing may have gone unrecorded."
            )
        return tuple(found)


def quality(sample: Sample) -> Quality:
    drawn = inked_steps(sample)
    steps = np.empty(0) if sample.time is None else np.diff(sample.time)[drawn]
    timed = len(steps) > 0
    is_gap = steps > (max(GAP_STEPS * np.median(steps), SHORTEST_GAP) if timed else 0)
    return Quality(
        points=int(sample.contact.sum()),
        points_in_air=int((~sample.contact).sum()),
        strokes=sample.stroke_count,
        ink_length=float(np.hypot(np.diff(sample.x), np.diff(sample.y))[drawn].sum()),
        ink_seconds=float(steps.sum()) if timed else None,
        rate=float(1 / steps[~is_gap].mean()) if timed else None,
        gaps=int(is_gap.sum()) if timed else None,
        longest_gap=float(steps[is_gap].max()) if is_gap.any() else None,
        saturation=_saturation(sample),
        missing_channels=tuple(c for c in OPTIONAL_CHANNELS if c not in sample.channels),
    )


def _saturation(sample: Sample) -> float | None:
    if sample.pressure is None:
        return None
    pressure = sample.pressure[sample.contact]
    highest = pressure == pressure.max()
    # Some point is always the highest; only a repeat suggests a ceiling.
    return float(highest.mean()) if highest.sum() > 1 else 0.0
