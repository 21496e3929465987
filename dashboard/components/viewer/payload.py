"""A sample as the viewer's script reads it: arrays of 32-bit floats in Base64."""

import base64
import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.charts.panel import Panel
from core.evidence.variation import VariationBand
from core.features.catalogue import UNIT_NAMES
from core.features.profiles import Profile, profiles, progression
from core.ink.sample import Integers, Sample

MOST_POINTS = 120_000
"""More than a screen can show. A longer sample is thinned, for drawing only."""


def packed(values: ArrayLike) -> str:
    return base64.b64encode(np.asarray(values, "<f4").tobytes()).decode()


class Drawn:
    """The points of a sample that the browser gets. Every stroke keeps both its ends."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        starts, stops = sample.stroke_bounds()
        evenly = np.arange(0, len(sample), -(-len(sample) // MOST_POINTS))
        self.points = np.unique(np.concatenate((evenly, starts, stops - 1)))

    def pack(self, values: ArrayLike | None) -> str | None:
        """Of one value for each of the sample's points."""
        return None if values is None else packed(np.asarray(values)[self.points])

    def positions(self, points: ArrayLike) -> Integers:
        """Where these points of the sample stand among those drawn."""
        return np.searchsorted(self.points, np.asarray(points), side="right") - 1

    def run(self, start: int, stop: int) -> tuple[int, int]:
        """A run of drawn points as a run of the sample's."""
        return int(self.points[start]), int(self.points[stop - 1]) + 1

    def identity(self) -> str:
        return hashlib.sha256(np.stack((self.sample.x, self.sample.y)).tobytes()).hexdigest()[:16]

    def tints(self, names: Sequence[str], beside: Sample, scale: float) -> dict[str, Any]:
        """The profiles that may colour it, with speed in the length unit of the sample `beside`."""
        found = profiles(self.sample)
        units = {"speed": (scale, f"{UNIT_NAMES[beside.unit]}/s"), "pressure": (1, "levels")}
        return {
            name: {"values": self.pack(found[name].values * factor), "unit": unit}
            for name, (factor, unit) in units.items()
            if name in names and name in found
        }

    def track(self, panel: Panel) -> dict[str, Any]:
        sample, along = self.sample, progression(self.sample)
        return {
            "label": ": ".join(filter(None, (panel.label, panel.caption))),
            "colour": panel.colour,
            "used": None if panel.left_out is None else self.pack(panel.shown),
            "reasons": {why: packed(self.positions(at)) for why, at in panel.reasons.items()},
            "unit": UNIT_NAMES[sample.unit],
            # From the corner, so that 32 bits lose nothing of a far-off position.
            "x": self.pack(sample.x - sample.x.min()),
            "y": self.pack(sample.y - sample.y.min()),
            "stroke": self.pack(sample.stroke),
            "contact": self.pack(sample.contact),
            "timed": sample.time is not None,
            "at": self.pack(along.values),
            "atLabel": along.label,
            "atUnit": along.unit,
        }

    def profile(self, name: str, profile: Profile) -> dict[str, Any]:
        return {
            "name": name,
            "label": profile.label,
            "unit": profile.unit,
            "isAngle": profile.unit == "°",
            "values": self.pack(profile.values),
        }

    def profile_in_band(
        self, name: str, variation: VariationBand, reference: int
    ) -> dict[str, Any]:
        return self.profile(name, variation.questioned) | {
            "known": self.pack(variation.known.get(reference)),
            "low": self.pack(variation.low),
            "high": self.pack(variation.high),
            "outside": self.pack(variation.outside),
        }
