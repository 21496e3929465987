"""A gallery's writers in groups that were recorded alike, and what each lacks for a ratio."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.ink.sample import Integers
from core.matching.devices import sampling_rate
from core.matching.text.parameters import FEWEST_OTHER_WRITERS, FEWEST_TESTED_WRITERS
from core.matching.text.populations import (
    RecordingProfile,
    groups_recorded_alike,
    nearest_profiles,
)
from core.matching.text.templates import EmbeddedSamples


@dataclass(frozen=True, eq=False)
class WriterGroup:
    """Writers who were recorded alike."""

    profile: RecordingProfile
    writers: Integers
    testable: int
    """How many of them have two or more samples."""

    @property
    def writers_missing(self) -> int:
        """Until each has enough others beside them."""
        return max(FEWEST_OTHER_WRITERS + 1 - len(self.writers), 0)

    @property
    def testable_missing(self) -> int:
        """Until errors can be measured."""
        return max(FEWEST_TESTED_WRITERS - self.testable, 0)

    @property
    def is_population(self) -> bool:
        """Whether it can support a ratio."""
        return not (self.writers_missing or self.testable_missing)


class Census:
    """The writers of a gallery, of whom there must be one, by how they were recorded."""

    def __init__(self, known: EmbeddedSamples, profiles: Sequence[RecordingProfile]) -> None:
        """`profiles` are those of the populations that have been fitted."""
        self._known, self._profiles = known, profiles
        self._templates = known.by_writer(known.counted, streams=())
        self._samples = np.bincount(known.writers[known.counted])
        self.population_of = nearest_profiles(profiles, self._templates)

    @cached_property
    def fitted(self) -> list[WriterGroup]:
        """A group for each of the given profiles."""
        return [
            self._group(profile, np.flatnonzero(self.population_of == place))
            for place, profile in enumerate(self._profiles)
        ]

    @cached_property
    def others(self) -> list[WriterGroup]:
        """The writers who fit none of the given profiles, with the largest group first."""
        found = groups_recorded_alike(self._templates, self.population_of < 0)
        return sorted((self._group(*group) for group in found), key=lambda g: -len(g.writers))

    def describe(self, group: WriterGroup) -> str:
        """How the group was recorded, as in "IAM-OnDB files of about 68 points a second"."""
        typical = group.writers[group.profile.distances(self._templates, group.writers).argmin()]
        row = int(self._templates.main_rows[typical])
        (sample,) = self._known.load([row])
        rate = sampling_rate(sample)
        device = f" from the device “{name}”" if (name := self._known.devices[row]) else ""
        timing = f"of about {rate:.0f} points a second" if rate else "without time"
        return f"{sample.format} files {timing}{device}".strip()

    def _group(self, profile: RecordingProfile, writers: Integers) -> WriterGroup:
        return WriterGroup(profile, writers, int((self._samples[writers] > 1).sum()))
