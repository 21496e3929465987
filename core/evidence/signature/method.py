"""The `Method` for signatures."""

from collections.abc import Sequence

import numpy as np

from core.evidence.method import Unscored
from core.evidence.signature import explanation
from core.evidence.signature.checks import CHECKS
from core.evidence.signature.gallery_calibration import own_arrays
from core.evidence.signature.match import Search, SignatureMatch, match, recorded
from core.evidence.signature.model import SignatureModel, replacing_shipped, shipped_arrays
from core.evidence.signature.scorer import SignatureScorer
from core.ink.details import Kind
from core.ink.gallery import Gallery, Item, References
from core.ink.sample import Arrays, Floats, Sample
from core.matching.signature.cleaning import without_marks
from core.matching.signature.prefilter import DESCRIPTOR_LENGTH, coarse_descriptor
from core.matching.signature.sides import QuestionedSet, ReferenceSet
from core.progress import Progress
from core.results import Explanation


class SignatureMethod:
    """A score depends on the two sides alone. The gallery affects only its calibration."""

    kind: Kind = "signature"
    version = 6
    checks = CHECKS

    def __init__(self, weights: Arrays | None = None) -> None:
        """`weights` come from `training.train`, and replace the shipped ones."""
        self._weights = weights

    def encode(self, samples: Sequence[Sample]) -> Floats:
        """The coarse descriptors that the prefilter compares."""
        descriptors = [coarse_descriptor(without_marks(sample).sample) for sample in samples]
        return np.array(descriptors, np.float32).reshape(-1, DESCRIPTOR_LENGTH)

    def fit(self, gallery: Gallery, embeddings: Floats, progress: Progress) -> Arrays:
        """The weights, with the gallery's own calibration where it can have one."""
        if self._weights:
            # They were calibrated in training. The gallery may hold the writers that they saw.
            return replacing_shipped(self._weights)
        shipped = shipped_arrays()
        return shipped | own_arrays(self, shipped, gallery, embeddings, progress)

    def is_outgrown(self, model: Arrays, gallery: Gallery, embeddings: Floats) -> bool:
        """Never, since no writer changes another's score."""
        return False

    def open(self, model: Arrays, gallery: Gallery, embeddings: Floats) -> SignatureScorer:
        return SignatureScorer(SignatureModel(model), gallery, embeddings)

    def rescore(
        self, model: Arrays, background: Arrays, item: Item, references: References
    ) -> SignatureMatch | Unscored:
        fitted = SignatureModel(model)
        known = ReferenceSet(fitted, references, item.excluded, item.accepted)
        return match(fitted, QuestionedSet(item), known, Search(**recorded(background, "search")))

    def explain(self, match: SignatureMatch) -> Explanation:
        return explanation.explain(match.found)
