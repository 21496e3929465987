"""The questioned and the known side of a comparison, each prepared once for what it meets."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache, reduce
from operator import and_
from statistics import median

import numpy as np

from core.ink.details import Writing
from core.ink.gallery import Item, References
from core.matching.devices import Device
from core.matching.signature.channels import Channels
from core.matching.signature.cleaning import Cleaned, clean
from core.matching.signature.copies import is_repeat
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


@dataclass(frozen=True, eq=False)
class RecordedSignature:
    """A sample, cleaned, with what decides how it can be compared."""

    writing: Writing
    cleaned: Cleaned
    device: Device
    channels: Channels
    sampling: Sampling
    pressure: float
    """The mean, or 0 where none was recorded."""

    @classmethod
    def of(cls, writing: Writing) -> "RecordedSignature":
        """Any sample is taken. `obstacle` says whether it can be compared."""
        cleaned = clean(writing.sample)
        ink = cleaned.sample
        pressure = 0.0 if ink.pressure is None else float(ink.pressure.mean())
        return cls(
            writing, cleaned, Device.of(writing), Channels.of(ink), Sampling.of(ink), pressure
        )

    @property
    def obstacle(self) -> str:
        """Why it cannot be aligned, as what follows "it"; empty where it can."""
        if not self.cleaned.can_be_aligned:
            return "holds only dots, with no movement to compare"
        if (seconds := writing_seconds(self.cleaned.sample)) > LONGEST_S:
            amount = "is as long as" if self.cleaned.sample.time is None else "holds"
            return (
                f"{amount} {seconds:,.0f} s of writing. A signature can be aligned up to "
                f"{LONGEST_S:.0f} s, and longer writing is compared as text"
            )
        return ""

    def signature(self, channels: Channels, sampling: Sampling | None) -> Signature:
        """Prepared for these channels, and thinned to this sampling."""
        return Signature.of(sampling.thin(self.cleaned) if sampling else self.cleaned, channels)


class QuestionedSet:
    """The signatures of one questioned item, by their index in it."""

    def __init__(self, item: Item) -> None:
        self.item = item
        recordings = dict(enumerate(map(RecordedSignature.of, item.parts)))
        self.obstacles = {i: why for i, part in recordings.items() if (why := part.obstacle)}
        self.parts = {i: part for i, part in recordings.items() if i not in self.obstacles}
        self._signatures: dict[tuple[int, Channels, Sampling | None], Signature] = {}

    def signature(self, part: int, channels: Channels, sampling: Sampling | None) -> Signature:
        """As `RecordedSignature.signature`, prepared once for all the writers that it meets."""
        key = part, channels, sampling
        if key not in self._signatures:
            self._signatures[key] = self.parts[part].signature(channels, sampling)
        return self._signatures[key]


class ReferenceSet:
    """One writer's references, by sample id. `recordings` holds those that can be used."""

    def __init__(
        self,
        model: ScoreModel,
        references: References,
        excluded: Set[int] = frozenset(),
        accepted: Set[int] = frozenset(),
    ) -> None:
        self.references = references
        self.recordings, self.held_out = _usable(references, excluded, accepted)
        recordings = self.recordings.values()
        self.devices = tuple(dict.fromkeys(recording.device for recording in recordings))
        self.units = {recording.writing.sample.unit for recording in recordings}
        self.samplings = sorted(recording.sampling for recording in recordings)
        self.pressure = median([recording.pressure for recording in recordings] or [0.0])
        everything = Channels("full", pressure=True, angles=True, size=True)
        self.channels = reduce(and_, (recording.channels for recording in recordings), everything)
        usable = self.recordings

        @lru_cache(maxsize=2)
        def sorting(channels: Channels, sampling: Sampling | None, kept: frozenset[int]) -> Forms:
            signatures = {key: r.signature(channels, sampling) for key, r in usable.items()}
            return sort_into_forms(model, channels, signatures, kept | accepted)

        self._sorting = sorting

    def sorting(self, channels: Channels, sampling: Sampling | None = None, day: str = "") -> Forms:
        """Sorted into forms. The nearest to `day`, the questioned one's date, stays in use."""
        key = replace(channels, size=False), sampling
        found = self._sorting(*key, frozenset())
        nearest = self._nearest_in_date(day) if found.outliers and day else frozenset()
        doubted = nearest.intersection(form.ids[0] for form in found.outliers)
        return self._sorting(*key, nearest) if doubted else found

    def _nearest_in_date(self, day: str) -> frozenset[int]:
        """None where all have one date, since then no change over time can explain a difference."""
        dates = {key: r.writing.details.date for key, r in self.recordings.items()}
        if len(set(dates.values())) == 1:
            return frozenset()
        then = date.fromisoformat(day)
        apart = {key: abs(date.fromisoformat(when) - then) for key, when in dates.items() if when}
        return frozenset(key for key in apart if apart[key] == min(apart.values()))


def _poorer(recordings: Mapping[int, RecordedSignature]) -> list[int]:
    """The few that lack the time or pressure of the rest, and would take it from all of them."""
    channels = {key: replace(r.channels, angles=False) for key, r in recordings.items()}
    for usual, count in Counter(channels.values()).most_common(1):
        if count >= max(FEWEST_TO_OUTVOTE, MAJORITY * len(channels)):
            return [key for key in channels if channels[key] & usual != usual]
    return []


def _usable(
    references: References, excluded: Set[int], accepted: Set[int]
) -> tuple[dict[int, RecordedSignature], list[HeldOut]]:
    reasons = {key: "The examiner left it out." for key in references if key in excluded}
    offered = [key for key in references if key not in reasons]
    spread = np.linspace(0, len(offered) - 1, min(len(offered), MOST_REFERENCES)).round()
    usable = {offered[at]: RecordedSignature.of(references[offered[at]]) for at in map(int, spread)}
    enough = f"{MOST_REFERENCES} others, spread over the enrolment, were enough."
    reasons |= {key: enough for key in offered if key not in usable}

    def leave_out(keys: Iterable[int], reason: str) -> None:
        for key in list(keys):
            reasons[key] = reason
            del usable[key]

    for key, recording in list(usable.items()):
        if why := recording.obstacle:
            leave_out([key], f"It {why}.")
    poorer = (key for key in _poorer(usable) if key not in accepted)
    leave_out(poorer, "It records less than the writer's other signatures do.")
    originals: list[Cleaned] = []
    for key, recording in list(usable.items()):
        if any(is_repeat(recording.cleaned, original) for original in originals):
            leave_out([key], "It is a copy of another known sample, so it shows no variation.")
        else:
            originals.append(recording.cleaned)
    return usable, [HeldOut(key, reasons[key]) for key in references if key in reasons]
