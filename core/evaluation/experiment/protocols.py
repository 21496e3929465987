"""Which samples train and which are tested, under each protocol."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.errors import InputError
from core.evaluation.experiment.design import Design
from core.evaluation.splits import held_out_folds
from core.ink.sample import Integers
from core.published.folds import DealtKFold, shuffled_by_class

RankTexts = Callable[[pd.DataFrame], list[str]]
"""The texts of these training rows, the most telling first."""


@dataclass(frozen=True, eq=False)
class Task:
    """One fit and its test. A row of `train` or `test` is one sample, or several connected."""

    round: int
    train: Integers
    test: Integers
    texts: tuple[str, ...] = ()


def tasks(design: Design, table: pd.DataFrame, rank_texts: RankTexts) -> list[Task]:
    """Items are given by the index of `table`, which holds genuine samples only."""
    found = []
    for number, (train, test) in enumerate(_rounds(design, table)):
        for texts in _texts_of_tasks(design, train, rank_texts):
            sides = [t[t["text"].isin(texts)] if texts else t for t in (train, test)]
            known, tested = (
                _connected(side, texts) if design.protocol == "connected" else _single(side)
                for side in sides
            )
            writers = table["writer"].loc[known[:, 0]].unique()
            tested = tested[table["writer"].loc[tested[:, 0]].isin(writers)]
            if len(writers) > 1 and len(tested):
                found.append(Task(number, known, tested, texts))
    if not found:
        raise InputError("This protocol finds nothing to test. Enrol more samples of each writer.")
    return found


def _rounds(design: Design, table: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    writers = pd.factorize(table["writer"])[0]
    copies = table.groupby(["text", "writer"], sort=False).ngroup().to_numpy()
    match design.protocol:
        case "ten-fold":
            tests = [test for _, test in DealtKFold(10).split(table, writers)]
        case "hold-out":
            tests = [_held_out(writers, 0.66)]
        case "apart":
            split = held_out_folds(table)
            if split.by == "sample":
                raise InputError("Most writers have no second session or document to keep apart.")
            tests = [table.index.get_indexer(fold) for fold in split.folds]
        case "per-text" | "connected":
            tests = [test for _, test in DealtKFold(5).split(table, copies)]
        case "top-texts":
            tests = [_held_out(copies, 0.7)]
        case "unseen-texts":
            codes, texts = pd.factorize(table["text"])
            if len(texts) < 2:
                raise InputError("Testing on unseen texts takes two prescribed texts or more.")
            tests = [np.flatnonzero(np.isin(codes, _held_out(np.zeros(len(texts), int), 0.7)))]
    for test in tests:
        is_test = np.isin(np.arange(len(table)), test)
        yield table[~is_test], table[is_test]


def _held_out(labels: Integers, training_share: float) -> Integers:
    """Rounding carries over from class to class, so that the whole comes close to the share."""
    held, seen, trained = [], 0, 0
    for members in shuffled_by_class(labels, seed=0):
        seen += len(members)
        count = max(min(round(seen * training_share) - trained, len(members) - 1), 1)
        trained += count
        held.append(members[count:])
    return np.concatenate(held)


def _texts_of_tasks(
    design: Design, train: pd.DataFrame, rank_texts: RankTexts
) -> list[tuple[str, ...]]:
    texts = train["text"].unique()
    if design.protocol == "per-text":
        return [(text,) for text in texts]
    if design.protocol == "connected" and len(texts) < design.texts_picked:
        raise InputError(
            f"Connecting {design.texts_picked} texts takes as many that most writers have "
            f"written, and the gallery has {len(texts)}."
        )
    return [tuple(rank_texts(train)[: design.texts_picked]) if design.texts_picked else ()]


def _single(table: pd.DataFrame) -> Integers:
    return table.index.to_numpy()[:, None]


def _connected(table: pd.DataFrame, texts: Sequence[str]) -> Integers:
    """A writer's first copy of each text makes one item, their second copies another, and so on."""
    numbered = table.assign(row=table.index, copy=table.groupby(["writer", "text"]).cumcount())
    items = numbered.pivot(index=["writer", "copy"], columns="text", values="row")
    return items.reindex(columns=texts).dropna().sort_values(texts[0]).to_numpy(np.int64)
