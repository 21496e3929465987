"""Choose the part of a gallery that the model learns from, so that fitting stays bounded."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.ink.details import Writing
from core.ink.gallery import Gallery
from core.ink.sample import Integers
from core.matching.text.pieces import cut

MOST_SAMPLES = 20_000
MOST_INK = 500_000
"""Stroke heights: about 8,000 lines."""
MOST_WRITERS = 800

_SAMPLES_A_WRITER = 8
_GLIMPSE = 40


@dataclass(frozen=True, eq=False)
class Syllabus:
    table: pd.DataFrame
    """The chosen rows of the gallery's table. No simulation is among them."""
    writings: list[Writing]
    writers: Integers
    """Numbered from 0 in order of appearance."""
    names: list[str]
    share: float
    """Of the gallery's writers."""

    @classmethod
    def of(cls, gallery: Gallery) -> "Syllabus":
        table = gallery.table[~gallery.table["simulation"].astype(bool)]
        everyone = table["writer"].nunique()
        if len(table):
            table = _bounded(table, _samples_allowed(gallery, table))
        writers, names = pd.factorize(table["writer"])
        writings = list(gallery.references(table.index.tolist()).values())
        return cls(table, writings, writers, list(names), len(names) / max(everyone, 1))


def evenly(count: int, most: int) -> Integers:
    """At most `most` positions below `count`, evenly spread."""
    return np.unique(np.linspace(0, count - 1, min(count, most)).round().astype(np.int64))


def _samples_allowed(gallery: Gallery, table: pd.DataFrame) -> int:
    glimpsed = gallery.load(table.index[evenly(len(table), _GLIMPSE)].tolist())
    ink = np.mean([sum(piece.ink for piece in cut(sample)) for sample in glimpsed])
    return int(np.clip(MOST_INK / (ink + 1), 2 * _SAMPLES_A_WRITER, MOST_SAMPLES))


def _bounded(table: pd.DataFrame, allowed: int) -> pd.DataFrame:
    own_rows = list(table.groupby("writer", sort=False).indices.values())
    if len(table) <= allowed and len(own_rows) <= MOST_WRITERS:
        return table
    # Long samples are cut into pieces, so a few of them show how a writer varies.
    typical = min(len(table) / len(own_rows), _SAMPLES_A_WRITER, max(allowed / 250, 2))
    writers = min(MOST_WRITERS, int(allowed / typical))
    own_rows = [own_rows[index] for index in evenly(len(own_rows), writers)]
    each = max(allowed // len(own_rows), 2)
    return table.iloc[np.sort(np.concatenate([own[evenly(len(own), each)] for own in own_rows]))]
