"""A gallery's writers made ready for questions: one by one, and in their populations' cohorts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from core.evidence.text.census import Census
from core.evidence.text.mirror import both_ways_up
from core.evidence.text.model import TextModel
from core.evidence.text.references import Role
from core.evidence.text.shared_words import sampled_writing
from core.ink.gallery import Gallery, Item, References
from core.ink.sample import Embeddings, Flags, Floats, Integers, Sample
from core.matching.text.cohort import Cohort
from core.matching.text.outliers import agreements, outliers
from core.matching.text.parameters import FEWEST_TO_JUDGE, GENERAL_COHORT
from core.matching.text.populations import nearest_profiles
from core.matching.text.templates import EmbeddedSamples, Templates, evenly
from core.remembered import remembered

_WRITERS_KEPT = 200


@dataclass(frozen=True, eq=False, kw_only=True)
class KnownWriter:
    """One writer's samples, or an item that serves as known writing."""

    number: int
    """In the gallery, or -1 for an item."""
    fold: int
    samples: EmbeddedSamples
    rows: Integers
    """Those of `samples` that are this writer's, dots included."""
    ids: Integers
    load: Callable[[], References]
    judge: Callable[[Integers], Flags] | None = None
    """Which of some rows are outliers."""

    @cached_property
    def references(self) -> References:
        """In the order of `rows`."""
        return self.load()

    @cached_property
    def template(self) -> Templates:
        """Of all the rows, without vectors. It may be asked for only if none is a dot."""
        return self.samples.by_writer(self.rows, streams=())

    @cached_property
    def forms(self) -> Floats | None:
        """As `both_ways_up` gives them."""
        return both_ways_up([writing.sample for writing in self.references.values()])

    @cached_property
    def usual_roles(self) -> Integers:
        """Each sample's `Role` where the examiner has made no choice."""
        return self._roles(np.zeros(len(self.rows), bool))

    def roles(self, item: Item) -> Integers:
        """Each sample's `Role` for this item, before the words are looked at."""
        excluded = np.isin(self.ids, list(item.excluded))
        roles = self._roles(excluded) if excluded.any() else self.usual_roles
        accepted = (roles == Role.OUTLIER) & np.isin(self.ids, list(item.accepted))
        return np.where(accepted, Role.USED, roles)

    def _roles(self, excluded: Flags) -> Integers:
        roles = np.where(self.samples.writers[self.rows] < 0, Role.DOT, Role.USED)
        roles[excluded] = Role.EXCLUDED
        offered = np.flatnonzero(roles == Role.USED)
        if self.judge and len(offered) >= FEWEST_TO_JUDGE:
            roles[offered[self.judge(self.rows[offered])]] = Role.OUTLIER
        return roles


class KnownWriters:
    """Writers are numbered in order of appearance. Simulations and dots make nobody a writer."""

    def __init__(self, model: TextModel, gallery: Gallery, embeddings: Embeddings) -> None:
        """`embeddings` has a row for each row of the gallery's table."""
        self.model, self._gallery, table = model, gallery, gallery.table
        self.samples = EmbeddedSamples.of_gallery(gallery, embeddings)
        self._ids, counted = table.index.to_numpy(np.int64), self.samples.counted
        first = counted[np.unique(self.samples.writers[counted], return_index=True)[1]]
        self.names: list[str] = table["writer"].iloc[first].tolist()
        self.number_of = {name: number for number, name in enumerate(self.names)}
        self.is_candidate = ~table["population"].to_numpy(bool)[first]
        genuine = table["writer"].where(~table["simulation"].to_numpy(bool))
        self._owners = genuine.map(self.number_of).to_numpy(float)
        self._folds = model.folds(self._ids, self.samples.writers)
        self.cohort = remembered(self._cohort, None)
        self.writer = remembered(self._writer, _WRITERS_KEPT)
        self.sampled_writing = remembered(self._sampled_writing, None)

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def census(self) -> Census:
        """Who belongs to which population, as the gallery now stands."""
        return Census(self.samples, [population.profile for population in self.model.populations])

    @cached_property
    def populations(self) -> list[int]:
        """The places of those that have a writer, with `NO_POPULATION` if anybody fits none."""
        return np.unique(self.census.population_of).tolist()

    def owners_of(self, ids: frozenset[int]) -> set[int]:
        """The numbers of the writers of these samples."""
        owners = self._owners[np.isin(self._ids, list(ids))] if ids else np.empty(0)
        return set(owners[np.isfinite(owners)].astype(int).tolist())

    def recorded_alike(self, population: int, template: Templates, writer: int) -> int:
        """How many writers besides this one were recorded as the template was."""
        groups = self.census.fitted if population >= 0 else self.census.others
        if population < 0:
            population = int(nearest_profiles([group.profile for group in groups], template)[0])
        return int((groups[population].writers != writer).sum()) if population >= 0 else 0

    def _cohort(self, population: int) -> Cohort:
        """A population's writers. Those who have none are set beside a draw of everybody."""
        members = self.census.population_of == population
        if population < 0 or not members.any():
            members[evenly(len(members), GENERAL_COHORT)] = True
        rows = self.samples.counted
        rows = rows[members[self.samples.writers[rows]]]
        return Cohort(self.model.variation(population), self.samples, rows, self._folds)

    def _writer(self, number: int) -> KnownWriter:
        rows, fold = np.flatnonzero(self._owners == number), int(self._folds[number])
        cohort = self.cohort(int(self.census.population_of[number]))
        return KnownWriter(
            number=number,
            fold=fold,
            samples=self.samples,
            rows=rows,
            ids=self._ids[rows],
            load=partial(self._gallery.references, self._ids[rows].tolist()),
            judge=partial(_outliers, cohort, fold),
        )

    def _sampled_writing(self, population: int) -> dict[int, list[Sample]]:
        return sampled_writing(self.cohort(population))


def _outliers(cohort: Cohort, fold: int, rows: Integers) -> Flags:
    embeddings = cohort.known.embeddings
    agreement = agreements(cohort.variation, cohort.style.centres, fold, embeddings, rows)
    return outliers(agreement, embeddings["ink"][rows])
