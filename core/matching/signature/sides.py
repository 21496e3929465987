"""The questioned and the known side of a comparison, each prepared once for what it meets."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from operator import and_

import numpy as np

from core.features.quantities import inked_lengths
from core.ink.details import Writing
from core.ink.gallery import Item, References
from core.ink.sample import Sample
from core.matching.copies import is_copy
from core.matching.devices import Device
from core.matching.signature.channels import Channels
from core.matching.signature.differences import Signature
from core.matching.signature.forms import Forms, sort_into_forms
from core.matching.signature.model import ScoreModel
from core.matching.signature.parameters import (
    FEWEST_TO_OUTVOTE,
    LONGEST_S,
    MAJORITY,
    MOST_REFERENCES,
)
from core.matching.signature.preprocessing import writing_seconds
from core.matching.signature.sampling import Sampling
from core.results import HeldOut


def obstacle(sample: Sample) -> str:
    """Why a sample cannot be aligned, as what follows "it"; empty where it can."""
    if not inked_lengths(sample).any():
        return "holds only dots, with no movement to compare"
    if (seconds := writing_seconds(sample)) > LONGEST_S:
        amount = "is as long as" if sample.time is None else "holds"
        return (
            f"{amount} {seconds:,.0f} s of writing, and a signature can be aligned up to "
            f"{LONGEST_S:.0f} s. Treat it as text"
        )
    return ""


@dataclass(frozen=True, eq=False)
class RecordedSignature:
    """A sample, with what decides how it can be compared."""

    writing: Writing
    device: Device
    channels: Channels
    sampling: Sampling
    pressure: float

    @classmethod
    def of(cls, writing: Writing) -> "RecordedSignature":
        sample = writing.sample
        pressure = 0.0 if sample.pressure is None else sample.pressure[sample.contact].mean()
        return cls(
            writing, Device.of(writing), Channels.of(sample), Sampling.of(sample), float(pressure)
        )

    def signature(self, channels: Channels, sampling: Sampling | None) -> Signature:
        sample = self.writing.sample
        return Signature.of(sampling.thin(sample) if sampling else sample, channels)


class QuestionedSet:
    def __init__(self, item: Item) -> None:
        self.item = item
        obstacles = dict(enumerate(obstacle(part.sample) for part in item.parts))
        self.obstacles = {index: why for index, why in obstacles.items() if why}
        self.parts = {
            i: RecordedSignature.of(item.parts[i]) for i, why in obstacles.items() if not why
        }
        self._signatures: dict[tuple[int, Channels, Sampling | None], Signature] = {}

    def signature(self, part: int, channels: Channels, sampling: Sampling | None) -> Signature:
        key = part, channels, sampling
        if key not in self._signatures:
            self._signatures[key] = self.parts[part].signature(channels, sampling)
        return self._signatures[key]


class ReferenceSet:
    """One writer's references."""

    def __init__(
        self,
        model: ScoreModel,
        references: References,
        excluded: Set[int] = frozenset(),
        accepted: Set[int] = frozenset(),
    ) -> None:
        self.references = references
        usable, self.held_out = _usable(references, excluded, accepted)
        self.recordings = {key: RecordedSignature.of(references[key]) for key in usable}
        recordings = self.recordings.values()
        self.devices = tuple(dict.fromkeys(recording.device for recording in recordings))
        self.units = {recording.writing.sample.unit for recording in recordings}
        self.samplings = sorted(recording.sampling for recording in recordings)
        self.pressure = float(np.median([r.pressure for r in recordings] or 0))
        everything = Channels("full", pressure=True, angles=True, size=True)
        self.channels = reduce(and_, (recording.channels for recording in recordings), everything)

        @lru_cache(maxsize=2)
        def sorting(channels: Channels, sampling: Sampling | None) -> Forms:
            signatures = {
                key: r.signature(channels, sampling)
                for key, r in zip(usable, recordings, strict=True)
            }
            return sort_into_forms(model, channels, signatures, accepted)

        self._sorting = sorting

    def sorting(self, channels: Channels, sampling: Sampling | None = None) -> Forms:
        return self._sorting(replace(channels, size=False), sampling)


def _poorer(references: References, offered: list[int]) -> list[int]:
    """The few that lack the time or pressure of the rest, and would take it from all of them."""
    channels = {key: replace(Channels.of(references[key].sample), angles=False) for key in offered}
    for usual, count in Counter(channels.values()).most_common(1):
        if count >= max(FEWEST_TO_OUTVOTE, MAJORITY * len(offered)):
            return [key for key in offered if channels[key] & usual != usual]
    return []


def _usable(
    references: References, excluded: Set[int], accepted: Set[int]
) -> tuple[list[int], list[HeldOut]]:
    reasons = {}
    for key, writing in references.items():
        if key in excluded:
            reasons[key] = "The examiner left it out."
        elif why := obstacle(writing.sample):
            reasons[key] = f"It {why}."
    for key in _poorer(references, [key for key in references if key not in reasons]):
        if key not in accepted:
            reasons[key] = "It records less than the writer's other signatures do."
    offered = [key for key in references if key not in reasons]
    spread = np.linspace(0, len(offered) - 1, min(len(offered), MOST_REFERENCES)).round()
    usable: list[int] = []
    for at, key in enumerate(offered):
        if at not in spread:
            reasons[key] = f"{MOST_REFERENCES} others, spread over the enrolment, were enough."
        elif any(is_copy(references[key].sample, references[other].sample) for other in usable):
            reasons[key] = "It is a copy of another known sample, so it shows no variation."
        else:
            usable.append(key)
    return usable, [HeldOut(key, reasons[key]) for key in references if key in reasons]
