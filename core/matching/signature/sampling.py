"""Bring finely recorded writing down to a coarser recording, so that the two blur alike."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.ink.kinematics import inked_steps
from core.ink.sample import Sample
from core.matching.signature.cleaning import Cleaned
from core.matching.signature.parameters import COARSER, INTERVAL_MARGIN, SHORT_INTERVAL, STEP_S
from core.matching.signature.preprocessing import radius


@dataclass(frozen=True, order=True)
class Sampling:
    """A recorder that keeps a point once both enough time and enough distance have passed."""

    rate: float = 1 / STEP_S
    """Mean points a second in contact; anything above the rate of alignment is as good."""
    interval: float = 0.0
    spacing: float = 0.0
    """In radii of the writing."""

    @classmethod
    def of(cls, sample: Sample) -> "Sampling":
        """As far as the sample shows it. One without a clock counts as finely recorded."""
        ink = sample.ink()
        drawn = inked_steps(ink)
        # A stroke's last point is kept however soon it comes.
        inner = drawn & np.append(drawn[1:], False)
        if ink.time is None or not inner.any():
            return cls()
        seconds = np.diff(ink.time)[inner]
        rate = float(1 / seconds.mean())
        if rate > COARSER / STEP_S:
            return cls(min(rate, 1 / STEP_S))
        lengths = np.hypot(np.diff(ink.x), np.diff(ink.y))[inner]
        return cls(
            rate, float(np.quantile(seconds, SHORT_INTERVAL)), float(lengths.min() / radius(ink))
        )

    def thin(self, cleaned: Cleaned) -> Cleaned:
        """The signature as this recorder would have kept it; itself if that loses little."""
        ink = cleaned.sample
        if ink.time is None:
            return cleaned
        time, position = ink.time.tolist(), (ink.x + 1j * ink.y).tolist()
        interval, spacing = INTERVAL_MARGIN * self.interval, self.spacing * radius(ink)
        keep = np.zeros(len(ink), bool)
        for start, stop in pairwise([*ink.stroke_bounds()[0], len(ink)]):
            last = start
            for at in range(start + 1, stop):
                if (
                    time[at] - time[last] >= interval
                    and abs(position[at] - position[last]) >= spacing
                ):
                    keep[at], last = True, at
            keep[start] = keep[stop - 1] = True
        return cleaned if keep.mean() > COARSER else cleaned.only(keep)
