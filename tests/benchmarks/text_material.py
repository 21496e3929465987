"""Real text as galleries and items, for the benchmarks that call the method directly."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from core.evidence.system import EvidenceSystem
from core.evidence.text.method import TextMethod
from core.formats.discovery import from_manifest
from core.formats.options import ReadOptions
from core.ink.details import Writing
from core.ink.gallery import Gallery, Item
from core.progress import silent
from tests.corpora import corpus

METHOD = TextMethod()


@cache
def read(name, part):
    """A manifest as a table, with each row's writing in the column `writing`."""
    manifest = corpus(name) / f"{part}.csv"
    writings = [source.load().writings[0] for source in from_manifest(manifest, ReadOptions())]
    return pd.read_csv(manifest, dtype=str).assign(writing=writings)


def gallery_of(known, population=False):
    return Gallery.of(list(known["writing"]), list(known["writer"]), population=population)


@dataclass
class Fitted:
    model: dict
    gallery: Gallery
    codes: np.ndarray

    @classmethod
    def on(cls, known, population=False):
        gallery = gallery_of(known, population)
        model, codes = METHOD.fit(gallery, silent)
        return cls(model, gallery, codes)

    def __post_init__(self):
        self.system = EvidenceSystem.open(METHOD, self.model, self.gallery, self.codes)

    def search(self, questioned, top=1):
        """The questioned table with `finding`, `right` and `named`. A cell may pool writings."""
        items = [Item(w if isinstance(w, tuple) else (w,)) for w in questioned["writing"]]
        batches = (items[start : start + 64] for start in range(0, len(items), 64))
        found = [finding for batch in batches for finding in self.system.search(batch, top)]
        leaders = [f.candidates[0].writer if f.candidates else None for f in found]
        return questioned.assign(
            finding=found,
            right=questioned["writer"] == leaders,
            named=[finding.comparison.outcome == "candidate" for finding in found],
        )


def altered(table, change):
    """With `change` made to every sample."""
    return table.assign(writing=[Writing(change(w.sample), w.details) for w in table["writing"]])


def pooled(table, by):
    groups = table.groupby(by, sort=False)
    return groups.agg(writer=("writer", "first"), writing=("writing", tuple)).reset_index(drop=True)


def percent(flags):
    return f"{100 * np.mean(flags):.1f}%"
