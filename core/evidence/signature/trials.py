"""Treat held-out known signatures as questioned, to calibrate on them or to validate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from core.evidence.cautions import copy_among_known
from core.evidence.signature.conclusion import withheld
from core.evidence.signature.index import Index
from core.evidence.signature.model import ALTERNATIVES, Model
from core.evidence.signature.sides import Questioned
from core.evidence.signature.weighing import Match
from core.ink.gallery import Gallery, Item
from core.ink.sample import Floats, Integers
from core.progress import Progress

_STEP = "Trying held-out signatures"
_SHORTLIST = 3
COLUMNS = (
    *("sample", "writer", "claimed", "truth", "score", "same_device"),
    *(f"{kind} {name}" for kind in ("unbounded", "shipped") for name in ALTERNATIVES),
    *("rank", "leader", "best stranger"),
)


@dataclass(frozen=True)
class Effort:
    """The most that one round takes on, so that its cost does not grow with the gallery."""

    writers: int
    questioned: int
    searches: int
    """For each writer, like `simulations`."""
    simulations: int
    strangers: int
    """For each questioned signature."""


def run_trials(
    model: Model,
    gallery: Gallery,
    codes: Floats,
    folds: Sequence[Integers],
    effort: Effort,
    progress: Progress,
) -> pd.DataFrame:
    """A row with `COLUMNS` for each comparison. Population writers take part like the others."""
    table = gallery.table.assign(population=False)
    simulations = _ids_by_writer(table[table["simulation"].astype(bool)])
    rng = np.random.default_rng(0)
    rows: list[dict[str, Any]] = []
    for number, fold in enumerate(folds):
        held = table.index.isin(fold)
        index = Index(model, Gallery(table[~held], gallery.load), codes[~held])
        genuine = _ids_by_writer(table[held])
        shuffled = rng.permutation(list(genuine)).tolist()
        tried = sorted(shuffled, key=lambda writer: writer not in simulations)[: effort.writers]
        # Strangers come from a panel whose signatures are then prepared only once.
        panel = list(dict.fromkeys(tried + index.writers))[: effort.writers]
        for done, writer in enumerate(tried):
            progress(_STEP, number * len(tried) + done, len(folds) * len(tried))
            others = [other for other in panel if other != writer]
            own = _some(genuine[writer], max(1, effort.questioned // len(tried)), rng)
            for at, (sample, questioned) in enumerate(_as_questioned(gallery, own)):
                if copy_among_known(questioned.item.parts, index.known(writer).references.values()):
                    continue  # it would be scored against itself
                facts = {"sample": sample, "writer": writer}
                place = _place(index, questioned, writer) if at < effort.searches else {}
                strangers = _some(others, effort.strangers, rng)
                rows += _rows(index, questioned, [writer], facts | place | {"truth": "genuine"})
                rows += _rows(index, questioned, strangers, facts | {"truth": "unrelated"})
            imitations = _some(simulations.pop(writer, []), effort.simulations, rng)
            for sample, questioned in _as_questioned(gallery, imitations):
                facts = {"sample": sample, "writer": writer, "truth": "simulation"}
                rows += _rows(index, questioned, [writer], facts)
    return pd.DataFrame(rows, columns=COLUMNS)


def _ids_by_writer(table: pd.DataFrame) -> dict[str, list[int]]:
    ids: dict[str, list[int]] = {}
    for sample, writer in zip(table.index.tolist(), table["writer"].tolist(), strict=True):
        ids.setdefault(writer, []).append(sample)
    return ids


def _some(things: list[Any], most: int, rng: np.random.Generator) -> list[Any]:
    return [things[at] for at in sorted(rng.permutation(len(things))[:most])]


def _as_questioned(gallery: Gallery, ids: list[int]) -> Iterator[tuple[int, Questioned]]:
    for sample, writing in gallery.references(ids).items():
        if (questioned := Questioned(Item((writing,)))).parts:
            yield sample, questioned


def _place(index: Index, questioned: Questioned, writer: str) -> dict[str, Any]:
    """Beyond the shortlist, the first pass decides the place."""
    order = index.nearest(questioned).tolist()
    found = index.score(questioned, order[:_SHORTLIST])
    ranked = sorted(found, key=lambda name: -found[name].score)
    rank = ranked.index(writer) if writer in found else order.index(index.numbers[writer])
    strangers = [found[name].score for name in ranked if name != writer]
    return {
        "rank": rank + 1,
        "leader": next(iter(ranked), None),
        "best stranger": next(iter(strangers), np.nan),
    }


def _rows(
    index: Index, questioned: Questioned, claims: list[str], facts: dict[str, Any]
) -> Iterator[dict[str, Any]]:
    for claimed, found in index.score(questioned, map(index.numbers.__getitem__, claims)).items():
        scored = {"claimed": claimed, "score": found.score, "same_device": found.devices.same}
        yield facts | scored | _shipped_ratios(index.model, found)


def _shipped_ratios(model: Model, found: Match) -> dict[str, float]:
    """Before and after their bounds; absent where they would be withheld."""
    if withheld(model, found):
        return {}
    ratios = {}
    for name, calibration in model.shipped(found.channels).calibrations.items():
        given = found.score, found.conditions
        ratios[f"unbounded {name}"] = calibration.unbounded(*given)[0]
        ratios[f"shipped {name}"] = calibration.log10_lr(*given, same_device=found.devices.same)[0]
    return ratios
