from dataclasses import dataclass

import pytest

from core.demo.writers import SyntheticWriter
from core.evidence.method import embed
from core.evidence.signature.method import SignatureMethod
from core.evidence.system import EvidenceSystem, explain
from core.evidence.validation import cross_validate
from core.ink.details import Details, Writing
from core.ink.gallery import Gallery, Item
from core.progress import silent


def item(*samples, **decisions):
    return Item(tuple(Writing(sample) for sample in samples), **decisions)


def signatures(seed, count=6):
    return [SyntheticWriter(seed).signature(n, session=1 + n % 2) for n in range(count)]


def later(seed, n=20):
    return SyntheticWriter(seed).signature(n, session=2)


def codes(comparison):
    return {caution.code for caution in comparison.cautions}


def system_of(gallery):
    return EvidenceSystem.fit(SignatureMethod(), gallery)


@dataclass
class Laboratory:
    gallery: Gallery
    model: dict
    system: object

    @classmethod
    def of(cls, samples_by_writer, simulations=None, population=()):
        rows = [
            (Writing(sample, Details(session=str(n % 2))), writer, imitated)
            for imitated, group in ((False, samples_by_writer), (True, simulations or {}))
            for writer, samples in group.items()
            for n, sample in enumerate(samples)
        ]
        writings, writers, imitated = zip(*rows, strict=True)
        background = [writer in population for writer in writers]
        gallery = Gallery.of(writings, writers, population=background, simulation=imitated)
        found = embed(SignatureMethod(), gallery, silent)
        model = SignatureMethod().fit(gallery, found, silent)
        return cls(gallery, model, EvidenceSystem.open(SignatureMethod(), model, gallery, found))

    def references(self, writer):
        table = self.gallery.table
        return self.gallery.references(table.index[(table.writer == writer) & ~table.simulation])

    def search(self, questioned, top=5):
        return next(self.system.search([questioned], top))

    def explain(self, questioned, writer):
        return explain(self.system.method, self.system.verify(questioned, writer))

    def trials(self):
        return cross_validate(self.system.method, self.gallery, silent)


def compare(questioned, known):
    """Against a gallery of one writer."""
    return Laboratory.of({"only": known}).system.verify(questioned, "only").comparison


@pytest.fixture(scope="session")
def laboratory():
    return Laboratory.of({f"w{seed}": signatures(seed) for seed in range(1, 15)})
