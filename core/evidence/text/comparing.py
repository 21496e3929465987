"""One item against one writer: choose the references, find their population, and score."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

import numpy as np

from core.evidence.method import Unscored
from core.evidence.text.background import Background
from core.evidence.text.match import NO_REFERENCES, TextMatch
from core.evidence.text.mirror import both_ways_up, is_upside_down
from core.evidence.text.pools import seems_mixed
from core.evidence.text.references import Role, held_out
from core.evidence.text.shared_words import unstated_copies
from core.evidence.text.writers import KnownWriter, KnownWriters
from core.ink.gallery import Item
from core.ink.sample import Flags, Floats, Sample
from core.matching.devices import judge_devices
from core.matching.text.cohort import Cohort, CohortStatistics
from core.matching.text.embedding import Encoded
from core.matching.text.parameters import FOREIGN_DISTANCE, LEAST_SCORE_FOR_WORDS
from core.matching.text.question import Question
from core.matching.text.streams import FORM
from core.matching.text.templates import EmbeddedSamples, Templates
from core.matching.text.terms import SAME_TEXT


@dataclass(eq=False)
class AskedItem:
    """An item with some ink, and all that has been worked out about it against one gallery."""

    item: Item
    samples: EmbeddedSamples
    gallery: KnownWriters
    searches: dict[int, tuple[CohortStatistics, Floats]] = field(default_factory=dict)
    """By population: the statistics, and the terms of each writer in its cohort."""
    _mixed: dict[int, bool] = field(default_factory=dict)

    @classmethod
    def of(cls, item: Item, gallery: KnownWriters) -> "AskedItem | None":
        """None where every part is a dot."""
        encoded = Encoded.of([part.sample for part in item.parts])
        samples = EmbeddedSamples.of_writings(item.parts, encoded, exact=True)
        return cls(item, samples, gallery) if len(samples.counted) else None

    @cached_property
    def question(self) -> Question:
        """The item as the cohorts take it."""
        return Question.of(self.samples, self.samples.counted, self.item.same_device)

    def searched(self, population: int) -> tuple[CohortStatistics, Floats]:
        """The entry of `searches`, worked out now if need be."""
        if population not in self.searches:
            self.searches[population] = next(
                self.gallery.cohort(population).search([self.question])
            )
        return self.searches[population]

    def scores(self) -> Floats:
        """By writer number, each against the writer's own population, from all their samples."""
        scores = np.full(len(self.gallery), -np.inf)
        for population in self.gallery.populations:
            statistics, terms = self.searched(population)
            writers = self.gallery.cohort(population).writers
            own = self.gallery.census.population_of[writers] == population
            scores[writers[own]] = np.nan_to_num(statistics.norm.scores(terms[own]), nan=-np.inf)
        return scores

    def is_mixed(self, population: int) -> bool:
        """Whether its parts seem to have more than one author, by this population's standard."""
        if population not in self._mixed:
            cohort = self.gallery.cohort(population)
            calibrator = self.gallery.model.calibrator(population)
            self._mixed[population] = seems_mixed(self.samples, cohort, calibrator)
        return self._mixed[population]

    def against(self, writer: KnownWriter) -> TextMatch | Unscored:
        """As a claim, with no rival. Known copies of the questioned words are left out."""
        roles = writer.roles(self.item)
        if not (scored := self._scored(writer, roles == Role.USED)):
            return Unscored(NO_REFERENCES, held_out(writer.references, roles))
        copies = self._copies(writer, scored)
        without = self._scored(writer, scored.used & ~copies) if copies.any() else None
        if without:
            scored, roles = without, np.where(copies, Role.SAME_WORDS, roles)
        population, statistics = scored.population, scored.statistics
        others = self.gallery.cohort(population).writers != writer.number
        background = Background(
            statistics=statistics,
            population=population,
            fold=writer.fold,
            roles=roles,
            other_writers=int(others.sum()),
            recorded_alike=self.gallery.recorded_alike(population, scored.template, writer.number),
            copies_only=bool(copies.any()) and not without,
            foreign=self._is_foreign(writer, scored),
            mirrored=any(
                is_upside_down(forms, statistics.centres[FORM])
                for forms in (self._forms, writer.forms)
            ),
            mixed=self.is_mixed(population),
        )
        return TextMatch(
            model=self.gallery.model,
            others=background,
            item=self.item,
            question=self.question,
            references=writer.references,
            template=scored.template,
            terms=scored.terms,
            alone=scored.alone,
        )

    @cached_property
    def _ink(self) -> list[Sample]:
        return [part.sample for part in self.item.parts]

    @cached_property
    def _forms(self) -> Floats | None:
        return both_ways_up(self._ink)

    def _scored(self, writer: KnownWriter, used: Flags) -> "_Scored | None":
        if not used.any():
            return None
        rows, gallery = writer.rows[used], self.gallery
        template = writer.template if used.all() else writer.samples.by_writer(rows, streams=())
        population = int(gallery.model.populations_of(template)[0])
        statistics, terms = self.searched(population)
        cohort = gallery.cohort(population)

        def alone() -> Cohort:
            folds = np.full(writer.samples.writers[rows[0]] + 1, writer.fold)
            return Cohort(cohort.variation, writer.samples, rows, folds, statistics.centres)

        terms = terms[cohort.writers == writer.number]
        if not (used.all() and len(terms)) or statistics.texts:
            terms = alone().compare(self.question, statistics)
        score = statistics.norm.scores(terms)[0]
        found = _Scored(used, template, population, statistics, terms, float(score), alone)
        return found if np.isfinite(score) else None

    def _copies(self, writer: KnownWriter, scored: "_Scored") -> Flags:
        """The used samples that repeat the questioned words, unless they set nobody apart."""
        texts, rare = writer.samples.texts[writer.rows], scored.statistics.rare_texts(self.question)
        stated = scored.used & np.array([text in rare for text in texts])
        if np.isfinite(scored.terms[0, SAME_TEXT]).any():
            # The cohort has kept them for the same-text terms, and out of the others if it could.
            return stated & (stated == scored.used).all()
        if scored.score < LEAST_SCORE_FOR_WORDS or scored.statistics.common.any():
            return stated

        def others() -> Iterator[list[Sample]]:
            sampled = self.gallery.sampled_writing(scored.population)
            yield from (own for number, own in sampled.items() if number != writer.number)

        copies, rest = stated.copy(), scored.used & ~stated
        known = [writing.sample for writing in compress(writer.references.values(), rest)]
        copies[rest] = unstated_copies(known, self._ink, others())
        return copies

    def _is_foreign(self, writer: KnownWriter, scored: "_Scored") -> bool:
        """Where the devices are known to differ, the ratio is bounded instead, unless some of the
        known writing is foreign too: the two might then be alike for that reason.
        """
        if scored.population < 0:
            return False
        profile, asked = self.gallery.model.populations[scored.population].profile, self.question
        distance, (together, alone) = profile.distances(asked.template)[0], FOREIGN_DISTANCE
        if distance < together:
            return False
        devices = judge_devices(asked.template.devices, scored.template.devices, asked.same_device)
        if devices.same and distance >= alone:
            return True
        rows = writer.rows[scored.used]
        each = writer.samples.merged(rows, np.arange(len(rows)), streams=())
        return bool(profile.distances(each).max() >= together)


@dataclass(frozen=True, eq=False)
class _Scored:
    used: Flags
    template: Templates
    population: int
    statistics: CohortStatistics
    terms: Floats
    score: float
    alone: Callable[[], Cohort]
