"""The method for signatures, as casework sees it."""

from collections.abc import Sequence

import numpy as np

from core.errors import InputError
from core.evidence.method import Arrays
from core.evidence.signature import conclusion, explanation
from core.evidence.signature.laboratory import own_arrays
from core.evidence.signature.model import Model, shipped_arrays
from core.evidence.signature.searcher import SignatureSearcher, search_of
from core.evidence.signature.sides import Known, Questioned
from core.evidence.signature.weighing import match
from core.ink.details import Writing
from core.ink.gallery import Gallery, Item, References
from core.ink.sample import Floats, Sample
from core.matching.alignment.outline import CODE_LENGTH, outline
from core.progress import Progress
from core.results import Comparison, Explanation

_LOAD_AT_ONCE = 1000


class SignatureMethod:
    """A score depends on the two sides alone. The gallery affects only its calibration."""

    version = 3

    def __init__(self, shipped: Arrays | None = None) -> None:
        """Benchmarks pass `shipped` weights that have not seen the writers they test."""
        self._shipped = shipped

    def fit(self, gallery: Gallery, progress: Progress) -> tuple[Arrays, Floats]:
        ids = gallery.table.index.tolist()
        codes = np.empty((len(ids), CODE_LENGTH), np.float32)
        for start in range(0, len(ids), _LOAD_AT_ONCE):
            progress("Encoding signatures", start, len(ids))
            batch = slice(start, start + _LOAD_AT_ONCE)
            codes[batch] = _codes(gallery.load(ids[batch]))
        shipped = self._shipped or shipped_arrays()
        return shipped | own_arrays(Model(shipped), gallery, codes, progress), codes

    def is_outgrown(self, model: Arrays, gallery: Gallery) -> bool:
        return False

    def encode(self, model: Arrays, writings: Sequence[Writing]) -> Floats:
        return _codes([writing.sample for writing in writings])

    def open(self, model: Arrays, gallery: Gallery, codes: Floats) -> SignatureSearcher:
        return SignatureSearcher(Model(model), gallery, codes)

    def compare(
        self, model: Arrays, background: Arrays, item: Item, references: References
    ) -> Comparison:
        return conclusion.compare(*_sides(model, item, references), search_of(background))

    def explain(
        self, model: Arrays, background: Arrays, item: Item, references: References
    ) -> Explanation:
        found = match(*_sides(model, item, references))
        if found is None:
            raise InputError("This comparison has no score to explain.")
        return explanation.explain(found)


def _codes(samples: Sequence[Sample]) -> Floats:
    return np.array([outline(sample) for sample in samples], np.float32).reshape(-1, CODE_LENGTH)


def _sides(arrays: Arrays, item: Item, references: References) -> tuple[Model, Questioned, Known]:
    model = Model(arrays)
    return model, Questioned(item), Known(model, references, item.excluded, item.accepted)
