"""Real text as galleries and items, for the benchmarks that call the evidence system directly."""

import sys
from functools import cache

import numpy as np
import pandas as pd

from core.evidence.system import EvidenceSystem
from core.evidence.text.method import TextMethod
from core.formats.discovery import from_manifest
from core.ink.details import Writing
from core.ink.gallery import Gallery, Item
from core.progress import silent
from tests.corpora import corpus

METHOD = TextMethod()
EMBEDDINGS = {}
"""By sample. They never change, so every gallery shares them."""


@cache
def read(name, part):
    """A manifest as a table, with each row's writing in the column `writing`."""
    manifest = corpus(name) / f"{part}.csv"
    writings = [source.load().writings[0] for source in from_manifest(manifest)]
    table = pd.read_csv(manifest, dtype=str)
    return table.assign(writing=writings, writer=f"{name} " + table["writer"])


def embedded(known):
    new = [writing.sample for writing in known["writing"] if writing.sample not in EMBEDDINGS]
    EMBEDDINGS.update(zip(new, METHOD.encode(new), strict=True))
    return np.array([EMBEDDINGS[writing.sample] for writing in known["writing"]])


class Fitted:
    """The known table as a gallery, with a model that was fitted on its first `fitted` rows."""

    def __init__(self, known, population=(), fitted=None):
        flags = list(known["writer"].isin(population))
        gallery = Gallery.of(list(known["writing"]), list(known["writer"]), population=flags)
        embeddings, before = embedded(known), Gallery(gallery.table[:fitted], gallery.load)
        model = METHOD.fit(before, embeddings[:fitted], silent)
        self.writers = known["writer"].unique()
        self.system = EvidenceSystem.open(METHOD, model, gallery, embeddings)

    def search(self, questioned, top=1):
        """The questioned table with `finding`, `right` and `named`. A cell may pool writings."""
        found = list(self.system.search([item(w) for w in questioned["writing"]], top))
        leaders = [f.candidates[0].writer if f.candidates else None for f in found]
        return questioned.assign(
            finding=found,
            right=questioned["writer"] == leaders,
            named=[finding.comparison.outcome == "candidate" for finding in found],
        )

    def claims(self, questioned, claimed):
        """The true and the false claims' comparisons. `claimed` gives a writer's for each row."""
        true, false = [], []
        for writer, writing in zip(questioned["writer"], questioned["writing"], strict=True):
            names = list(claimed(writer))
            found = self.system.verify_each(item(writing), names)
            for name, finding in zip(names, found, strict=True):
                (true if name == writer else false).append(finding.comparison)
        return true, false


def item(writing):
    return Item(writing if isinstance(writing, tuple) else (writing,))


def of(table, writers):
    return table[table["writer"].isin(writers)]


def spread(table, count):
    """At most so many rows, evenly spaced."""
    return table[:: max(len(table) // count, 1)][:count]


def altered(table, change):
    """With `change` made to every sample."""
    return table.assign(writing=[Writing(change(w.sample), w.details) for w in table["writing"]])


def pooled(table, by):
    groups = table.groupby(by, sort=False)
    return groups.agg(writer=("writer", "first"), writing=("writing", tuple)).reset_index(drop=True)


def percent(flags):
    return f"{100 * np.mean(flags):.1f}%"


def accepted(comparisons):
    return percent([comparison.outcome == "candidate" for comparison in comparisons])


def run(*parts):
    """Those that the command line names, or else all."""
    for part in parts:
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
