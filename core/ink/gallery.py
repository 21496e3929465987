"""Known and questioned writing, as the engines see it: without names or file names."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cached_property

import pandas as pd
from pandas.api.extensions import ExtensionArray

from core.ink.details import Details, Writing
from core.ink.sample import Sample

DETAIL_COLUMNS = tuple(field.name for field in fields(Details))
COLUMNS = ("writer", "population", "simulation", "sha256", *DETAIL_COLUMNS)

References = Mapping[int, Writing]
"""One writer's known writing, by sample id, in order of enrolment."""


@dataclass(frozen=True, eq=False)
class Gallery:
    """The known writing of one kind. Points are loaded on demand, since it may be huge."""

    table: pd.DataFrame
    """One row a sample, indexed by rising sample id, with `COLUMNS`.

    `writer` is a random code, so order writers by first appearance and never by sorting.
    Population writers are background and never candidates. A simulation is another person's
    imitation of `writer`: it serves to validate and calibrate, never as a reference.
    """
    load: Callable[[Sequence[int]], list[Sample]]
    """The samples with these ids, in that order."""

    @classmethod
    def of(
        cls,
        writings: Sequence[Writing],
        writers: Sequence[str],
        *,
        population: Sequence[bool] | bool = False,
        simulation: Sequence[bool] | bool = False,
    ) -> "Gallery":
        """A gallery held in memory, whose sample ids are positions in `writings`."""
        table = pd.DataFrame([asdict(w.details) for w in writings], columns=DETAIL_COLUMNS).assign(
            writer=list(writers),
            population=population,
            simulation=simulation,
            sha256=[w.sample.sha256 for w in writings],
        )
        return cls(table[list(COLUMNS)], lambda ids: [writings[i].sample for i in ids])

    def references(self, ids: Sequence[int]) -> dict[int, Writing]:
        rows = [self.table.index.get_loc(sample_id) for sample_id in ids]
        return {
            int(sample_id): Writing(sample, Details(**{n: c[row] for n, c in self._details}))
            for sample_id, sample, row in zip(ids, self.load(ids), rows, strict=True)
        }

    @cached_property
    def _details(self) -> list[tuple[str, ExtensionArray]]:
        """Plain columns, since a search looks up a few rows many times and `loc` is slow."""
        return [(name, self.table[name].array) for name in DETAIL_COLUMNS]


@dataclass(frozen=True)
class Item:
    """Questioned writing that is taken to have one author: one sample, or several pooled."""

    parts: tuple[Writing, ...]
    excluded: frozenset[int] = frozenset()
    """References that the examiner left out."""
    accepted: frozenset[int] = frozenset()
    """References that the examiner vouched for, which are never held out as misfits."""
    same_device: bool | None = None
    """The examiner's word on whether questioned and known share a device; None to judge."""
