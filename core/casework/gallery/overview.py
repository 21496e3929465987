"""The gallery as a browsing examiner sees it: covers, each writer's consistency, and a map."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import TYPE_CHECKING, get_args
from weakref import WeakKeyDictionary

import pandas as pd

from core.casework import gallery
from core.casework.gallery.encoded import EncodedGallery
from core.casework.gallery.preparation import ready
from core.casework.workspace import Workspace
from core.errors import InputError
from core.evaluation.layout import FEWEST_POINTS, flat_map
from core.ink.details import Kind
from core.ink.sample import Sample
from core.progress import Progress, silent
from core.records import WriterRecord
from core.store import covers, writers

if TYPE_CHECKING:
    from core.evidence.method import WriterProfile
    from core.evidence.text.census import WriterGroup

_NAMES_AT_ONCE = 500

# What is worked out for one moment of a gallery is forgotten with it.
_profiles: "WeakKeyDictionary[EncodedGallery, Callable[[str], WriterProfile]]" = WeakKeyDictionary()
_maps: "WeakKeyDictionary[EncodedGallery, pd.DataFrame]" = WeakKeyDictionary()


def cover_samples(
    workspace: Workspace, codes: Collection[str], kind: Kind | None = None
) -> dict[str, Sample]:
    """Each writer's first genuine sample of the kind or, with no kind, a signature before text."""
    chosen: dict[str, int] = {}
    with workspace.reading() as connection:
        for each in [kind] if kind else get_args(Kind):
            chosen = covers.first_of_kind(connection, codes, each) | chosen
    return dict(zip(chosen, gallery.load_samples(workspace, list(chosen.values())), strict=True))


def count_new_and_known(workspace: Workspace, names: Collection[str]) -> tuple[int, int]:
    """How many writers these names would add to the shared gallery, and how many it has."""
    keys = sorted({writers.name_key(name) for name in names})
    with workspace.reading() as connection:
        known = sum(
            len(writers.by_name(connection, keys[start : start + _NAMES_AT_ONCE], None))
            for start in range(0, len(keys), _NAMES_AT_ONCE)
        )
    return len(keys) - known, known


def writer_profile(
    workspace: Workspace, writer: WriterRecord, kind: Kind, progress: Progress = silent
) -> "WriterProfile":
    prepared = ready(workspace, kind, case=writer.case, progress=progress)
    if prepared not in _profiles:
        _profiles[prepared] = lru_cache(prepared.system.scorer.profile)
    return _profiles[prepared](writer.code)


def writer_groups(
    workspace: Workspace, most: int, progress: Progress = silent
) -> tuple[list[tuple[str, "WriterGroup"]], int]:
    """The largest groups of text writers who were recorded alike, each with how it was recorded.

    Also how many writers the remaining groups hold.
    """
    from core.evidence.text.scorer import TextScorer

    scorer = ready(workspace, "text", progress=progress).system.scorer
    assert isinstance(scorer, TextScorer)
    if not len(scorer.gallery):
        return [], 0
    census = scorer.gallery.census
    groups = [group for group in (*census.fitted, *census.others) if len(group.writers)]
    further = sum(len(group.writers) for group in groups[most:])
    return [(census.describe(group), group) for group in groups[:most]], further


def population_map(workspace: Workspace, kind: Kind, progress: Progress = silent) -> pd.DataFrame:
    """`x`, `y` and `population` by writer's code. Those who write alike lie near each other."""
    prepared = ready(workspace, kind, progress=progress)
    if prepared not in _maps:
        progress("Laying out the map", 0, 1)
        codes, vectors = prepared.system.scorer.writer_vectors()
        if len(codes) < FEWEST_POINTS:
            raise InputError(f"A map needs at least {FEWEST_POINTS} writers. Enrol more first.")
        population = prepared.gallery.table.groupby("writer")["population"].first()
        places = pd.DataFrame(flat_map(vectors), index=codes, columns=["x", "y"])
        _maps[prepared] = places.assign(population=population)
    return _maps[prepared]
