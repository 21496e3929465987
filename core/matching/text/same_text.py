"""Align a questioned word or character with the known copies of the same text."""

from collections.abc import Sequence

import numpy as np

from core.ink.sample import Flags, Floats, Sample
from core.matching.dtw.distance import Lanes
from core.matching.signature.channels import Channels, shared_channels
from core.matching.signature.parameters import LONGEST_S
from core.matching.signature.preprocessing import prepare, writing_seconds
from core.matching.text.parameters import ALIGNMENT_FLOOR, ALIGNMENT_STEPS, COMMON_CHANNELS
from core.matching.text.streams import STREAMS

UNALIGNED = -1

# Richest first, each with the stream that shows whether a comparison has those channels.
_LEVELS = (
    (Channels("strokes", pressure=True), "pressure"),
    (Channels("strokes"), "movement"),
    (Channels("none"), "form"),
)
_STREAM_COLUMN = {stream.name: column for column, stream in enumerate(STREAMS)}


def choose_level(questioned: Sequence[Sample], terms: Floats) -> int:
    """The richest channels that most holders of the text share with the questioned writing."""
    if any(writing_seconds(sample) > LONGEST_S for sample in questioned):
        return UNALIGNED
    for level in range(len(_LEVELS)):
        offered = all(_offers(sample, level) for sample in questioned)
        if offered and comparable_at(level, terms).mean() >= COMMON_CHANNELS:
            return level
    return UNALIGNED


def comparable_at(level: int, terms: Floats) -> Flags:
    """For each row of terms, whether that comparison has the channels of this level."""
    return np.isfinite(terms[:, _STREAM_COLUMN[_LEVELS[level][1]]])


def _offers(sample: Sample, level: int) -> bool:
    has, wanted = shared_channels([sample], same_device=True), _LEVELS[level][0]
    return has.pressure >= wanted.pressure and (has.timing != "none" or wanted.timing == "none")


class PackedCopies:
    """Several writers' copies of one text, packed for alignment."""

    def __init__(self, writers: Sequence[Sequence[Sample]], level: int) -> None:
        self._channels = _LEVELS[level][0]
        usable = [[sample for sample in known if _offers(sample, level)] for known in writers]
        self._counts = np.array([len(known) for known in usable])
        series = [self._series(sample) for known in usable for sample in known]
        self._lanes = Lanes(series) if series else None

    def likeness(self, questioned: Sequence[Sample]) -> Floats:
        """Minus each writer's mean log distance. The least would favour writers with many."""
        if self._lanes is None:
            return np.full(len(self._counts), np.nan)
        distances = np.stack([self._lanes.distances(self._series(part)) for part in questioned])
        logs = np.log(distances.astype(float) + ALIGNMENT_FLOOR).mean(axis=0)
        owners = np.repeat(np.arange(len(self._counts)), self._counts)
        totals = np.bincount(owners, logs, len(self._counts))
        return -totals / np.where(self._counts, self._counts, np.nan)

    def _series(self, sample: Sample) -> Floats:
        return prepare(sample, self._channels, ALIGNMENT_STEPS).aligned
