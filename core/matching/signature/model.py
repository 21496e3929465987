"""The fitted numbers that scoring needs: weights, and what unrelated writers score."""

from dataclasses import fields
from functools import cache
from statistics import NormalDist

import numpy as np

from core.ink.sample import Arrays, Floats
from core.matching.signature.channels import Channels
from core.matching.signature.fusion import Fusion, Weights
from core.matching.signature.identity import Identity
from core.matching.signature.parameters import ABSENT_NAMED, LOOK_ALIKES


class ScoreModel:
    """Reads a model's arrays. Those named "shipped" have a row for each set of channels."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.identity = Identity(arrays["identity.weight"], arrays["identity.offset"])
        self.shipped_arrays = cache(self._shipped_arrays)
        self.weights = cache(self._weights)

    def _shipped_arrays(self, channels: Channels) -> Arrays:
        row = self.arrays["shipped.name"].tolist().index(channels.name)
        stacked = (name for name in self.arrays if name.startswith("shipped."))
        return {name.removeprefix("shipped."): self.arrays[name][row] for name in stacked}

    def _weights(self, channels: Channels, references: int) -> Weights:
        arrays = self.shipped_arrays(channels)
        return Fusion(*(arrays[f"fusion.{f.name}"] for f in fields(Fusion))).at(references)

    def open_set_threshold(self, channels: Channels, searched: int = 1) -> float:
        """The score that the best of so many strangers reaches in `ABSENT_NAMED` of searches."""
        seen = self.arrays.get("own threshold", -np.inf) if searched > 1 else -np.inf
        return _best_stranger(self.shipped_arrays(channels)["tail"], searched, float(seen))

    def form_threshold(self, searched: int) -> float:
        """The same for the log odds of the same signature, by which an imitation is still known."""
        return _best_stranger(self.arrays["identity.tail"], LOOK_ALIKES * searched)


def _best_stranger(tail: Floats, searched: int, seen: float = -np.inf) -> float:
    """However many they are, strangers do no better than the best imitators."""
    mean, spread, ceiling = tail.tolist()
    expected = NormalDist(mean, spread).inv_cdf(1 - ABSENT_NAMED / searched)
    return float(min(max(expected, seen), ceiling))
