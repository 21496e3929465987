"""The `Method` for text."""

from collections.abc import Sequence

import numpy as np

from core.evidence.method import Unscored
from core.evidence.text import explanation, fitting
from core.evidence.text.background import Background
from core.evidence.text.census import Census
from core.evidence.text.checks import CHECKS
from core.evidence.text.match import NO_CANDIDATES, NO_INK, TextMatch
from core.evidence.text.model import TextModel, stored_profiles
from core.evidence.text.references import Role
from core.evidence.text.scorer import TextScorer
from core.evidence.text.writers import KnownWriters
from core.ink.details import Kind, Writing
from core.ink.gallery import Gallery, Item, References
from core.ink.sample import Arrays, Embeddings, Sample
from core.matching.text.cohort import Cohort
from core.matching.text.embedding import Encoded, encode
from core.matching.text.question import Question
from core.matching.text.templates import EmbeddedSamples
from core.progress import Progress
from core.results import Explanation


class TextMethod:
    """Compares style. A ratio comes only from writers recorded as the known writing was."""

    kind: Kind = "text"
    version = 7
    checks = CHECKS

    def encode(self, samples: Sequence[Sample]) -> Embeddings:
        """Under the shipped mixtures."""
        return encode(samples)

    def fit(self, gallery: Gallery, embeddings: Embeddings, progress: Progress) -> Arrays:
        """A whitening and a calibration for each population."""
        return fitting.fit(gallery, embeddings, progress).to_arrays()

    def is_outgrown(self, model: Arrays, gallery: Gallery, embeddings: Embeddings) -> bool:
        """Whether enough writers of some further kind of recording have come to be a population."""
        known = EmbeddedSamples.of_gallery(gallery, embeddings)
        groups = Census(known, stored_profiles(model)).others if len(known.counted) else []
        return any(group.is_population for group in groups)

    def open(self, model: Arrays, gallery: Gallery, embeddings: Embeddings) -> TextScorer:
        """Quick, since the templates are built when first needed."""
        return TextScorer(KnownWriters(TextModel.from_arrays(model), gallery, embeddings))

    def rescore(
        self, model: Arrays, background: Arrays, item: Item, references: References
    ) -> TextMatch | Unscored:
        """The score is worked out anew. Which samples it rests on is taken from the background."""
        asked = _embedded(item.parts, exact=True)
        if not len(asked.counted) or not background:
            return NO_CANDIDATES if len(asked.counted) else NO_INK
        fitted, others = TextModel.from_arrays(model), Background.from_arrays(background)
        known = _embedded(list(references.values()), exact=False)
        rows = np.flatnonzero(others.roles == Role.USED)
        variation, centres = fitted.variation(others.population), others.statistics.centres
        alone = Cohort(variation, known, rows, np.array([others.fold]), centres)
        question = Question.of(asked, asked.counted, item.same_device)
        return TextMatch(
            model=fitted,
            others=others,
            item=item,
            question=question,
            references=references,
            template=alone.style.templates,
            terms=alone.compare(question, others.statistics),
            alone=lambda: alone,
        )

    def explain(self, match: TextMatch) -> Explanation:
        """By term, by stroke and in words."""
        return explanation.explain(match)


def _embedded(writings: Sequence[Writing], *, exact: bool) -> EmbeddedSamples:
    encoded = Encoded.of([writing.sample for writing in writings])
    return EmbeddedSamples.of_writings(writings, encoded, exact=exact)
