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


def on_another_pad(writing):
    """In the same format and with the same channels, so that only the data show the difference."""
    sample = writing.sample
    time = sample.time + np.resize([0, 0.0025], len(sample))
    return changed(writing, x=np.round(25 * sample.x), y=np.round(25 * sample.y), time=time)


def encoded(known):
    return METHOD.encode([writing.sample for _, writing in known])


def stored(arrays):
    return unpack_arrays(pack_arrays(arrays))


@dataclass(repr=False)
class Laboratory:
    """A model and a gallery of (writer, writing), where a writer's code is their number."""

    known: list
    model: dict
    embeddings: np.ndarray
    population: tuple = ()

    @classmethod
    def fit(cls, known):
        embeddings = encoded(known)
        return cls(known, stored(METHOD.fit(_gallery(known, ()), embeddings, silent)), embeddings)

    def __post_init__(self):
        self.gallery = _gallery(self.known, self.population)
        self.system = EvidenceSystem.open(METHOD, self.model, self.gallery, self.embeddings)

    def enrol(self, more):
        embeddings = np.concatenate((self.embeddings, encoded(more)), dtype=self.embeddings.dtype)
        return replace(self, known=self.known + more, embeddings=embeddings)

    def is_outgrown(self):
        return METHOD.is_outgrown(self.model, self.gallery, self.embeddings)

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
