"""Small galleries of synthetic text."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from core.demo.writers import SyntheticWriter
from core.evidence.system import EvidenceSystem, explain
from core.evidence.text.method import TextMethod
from core.evidence.validation import cross_validate
from core.ink.details import Details, Writing
from core.ink.gallery import Gallery, Item
from core.ink.sample import Sample
from core.progress import silent
from core.store.packing import pack_arrays, unpack_arrays

METHOD = TextMethod()
WORD = "harbour"
DOT = Writing(Sample(x=np.ones(2), y=np.ones(2), stroke=np.zeros(2, int), contact=np.ones(2, bool)))

_writer = cache(SyntheticWriter)


def line(writer, n=50, **details):
    return Writing(_writer(writer).text(n=n), Details(**details))


def word(writer, n=50):
    return Writing(_writer(writer).text(WORD, n), Details(text=WORD))


def changed(writing, **fields):
    return replace(writing, sample=replace(writing.sample, **fields))


def item(*parts, **choices):
    return Item(parts, **choices)


def cautions(comparison):
    return {caution.code for caution in comparison.cautions}


def stored(arrays):
    return unpack_arrays(pack_arrays(arrays))


@dataclass(repr=False)
class Laboratory:
    """A model and a gallery of (writer, writing), where a writer's code is their number."""

    known: list
    model: dict
    codes: np.ndarray
    population: tuple = ()

    @classmethod
    def fit(cls, known):
        model, codes = METHOD.fit(_gallery(known, ()), silent)
        return cls(known, stored(model), codes)

    def __post_init__(self):
        self.gallery = _gallery(self.known, self.population)
        self.system = EvidenceSystem.open(METHOD, self.model, self.gallery, self.codes)

    def enrol(self, more):
        codes = METHOD.encode(self.model, [writing for _, writing in more])
        return replace(self, known=self.known + more, codes=np.vstack((self.codes, codes)))

    def search(self, questioned, top=100):
        return next(self.system.search([questioned], top))

    def verify(self, questioned, writer):
        return self.system.verify(questioned, str(writer))

    def leader(self, questioned):
        return int(self.search(questioned).candidates[0].writer)

    def references(self, writer):
        table = self.gallery.table
        return self.gallery.references(table.index[table["writer"] == str(writer)].tolist())

    def explain(self, questioned, writer):
        return explain(METHOD, self.verify(questioned, writer))

    def trials(self):
        return cross_validate(METHOD, self.gallery, silent)

    def frozen(self, questioned, writer):
        """The arguments of `repeat` for a claim."""
        background = stored(self.verify(questioned, writer).background)
        return self.model, background, questioned, self.references(writer)


def _gallery(known, population):
    writers = [writer for writer, _ in known]
    flags = [writer in population for writer in writers]
    return Gallery.of([writing for _, writing in known], list(map(str, writers)), population=flags)
