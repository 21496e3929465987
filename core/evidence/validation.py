"""Cross-validation of a method on a gallery, through the same system as casework."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from core.errors import InputError
from core.evaluation.splits import held_out_folds
from core.evidence.method import Method, embed
from core.evidence.system import EvidenceSystem
from core.evidence.trials import Effort, run_trials
from core.ink.gallery import Gallery
from core.progress import Progress

MOST_WRITERS = 200
"""Of a larger gallery, so many writers are drawn, since each fold takes a fit of its own."""
MOST_QUESTIONED = 500
_STRANGERS, _SIMULATIONS = 8, 20


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """Trials of samples that neither the model, its calibration nor the references had seen."""

    table: pd.DataFrame
    """With the columns that `core.evidence.trials.COLUMNS` describes."""
    split: str
    """What was kept apart: "session", "document" or "sample"."""
    writers_searched: int


def cross_validate(method: Method[Any], gallery: Gallery, progress: Progress) -> CrossValidation:
    """Hold out each fold in turn, fit on the rest, and treat the held-out samples as questioned.

    A trial is therefore exactly what `verify` answers in a workspace that holds the rest.
    Population writers take part like the others. Simulations are shared out among the folds.
    """
    table = _drawn(gallery.table).assign(population=False)
    split = held_out_folds(table)
    if not split.folds:
        raise InputError(
            "Validation needs a writer with two or more samples, so that one can be held out. "
            "Enrol more known writing."
        )
    imitated = table[table["simulation"].astype(bool)]
    turn = imitated.groupby("writer", sort=False).cumcount() % len(split.folds)
    writers = table["writer"].drop(imitated.index).unique().tolist()
    each = MOST_QUESTIONED // len(split.folds)
    effort = Effort(
        writers=min(each, MOST_WRITERS),
        questioned=each,
        searches=each,
        simulations=_SIMULATIONS // len(split.folds),
        strangers=_STRANGERS,
    )
    tables, embeddings = [], embed(method, Gallery(table, gallery.load), progress)
    for number, fold in enumerate(split.folds):

        def in_fold(step: str, done: int, total: int, number: int = number) -> None:
            progress(f"Fold {number + 1} of {len(split.folds)}: {step.lower()}", done, total)

        held = table.index.isin([*fold, *imitated.index[turn == number]])
        rest = Gallery(table[~held], gallery.load)
        system = EvidenceSystem.fit(method, rest, in_fold, embeddings[~held])
        held_out = Gallery(table[held], gallery.load)
        tables.append(run_trials(system, writers, held_out, effort, in_fold))
    if all(trials.empty for trials in tables):
        raise InputError(
            "No held-out sample could be compared: each is a dot, too long, or a copy of another. "
            "Enrol more known writing."
        )
    trials = pd.concat([trials for trials in tables if not trials.empty], ignore_index=True)
    return CrossValidation(trials, split.by, len(writers))


def _drawn(table: pd.DataFrame) -> pd.DataFrame:
    """The rows of a seeded choice of writers, with those who have simulations first."""
    imitated = table.groupby("writer", sort=False)["simulation"].any()
    shuffled = imitated.iloc[np.random.default_rng(0).permutation(len(imitated))]
    chosen = shuffled.sort_values(ascending=False, kind="stable").index[:MOST_WRITERS]
    return table[table["writer"].isin(chosen)]
