"""The method for text, as casework calls it."""

from collections.abc import Sequence

import numpy as np

from core.evidence.method import Unscored
from core.evidence.text.background import Background
from core.evidence.text.checks import CHECKS
from core.evidence.text.explanation import explain
from core.evidence.text.fitting import TextModel, fit
from core.evidence.text.match import NO_CANDIDATES, NO_INK, TextMatch, match
from core.evidence.text.references import select, weigh
from core.evidence.text.scorer import TextScorer
from core.evidence.text.syllabus import MOST_WRITERS
from core.ink.details import Kind, Writing
from core.ink.gallery import Gallery, Item, References
from core.ink.sample import Arrays, Floats
from core.matching.text.model import StyleModel
from core.matching.text.question import Question
from core.matching.text.roster import Known
from core.progress import Progress
from core.results import Explanation


class TextMethod:
    kind: Kind = "text"
    version = 6
    checks = CHECKS

    def fit(self, gallery: Gallery, progress: Progress) -> tuple[Arrays, Floats]:
        model, codes = fit(gallery, progress)
        return model.to_arrays() | {"candidates": np.array(_candidates(gallery))}, codes

    def is_outgrown(self, model: Arrays, gallery: Gallery) -> bool:
        """A model favours the writers it learnt from, so a new candidate must be among them."""
        learns_from_all = gallery.table["writer"].nunique() <= MOST_WRITERS
        return learns_from_all and _candidates(gallery) > int(model["candidates"])

    def encode(self, model: Arrays, writings: Sequence[Writing]) -> Floats:
        return StyleModel.from_arrays(model).encode([writing.sample for writing in writings])

    def open(self, model: Arrays, gallery: Gallery, codes: Floats) -> TextScorer:
        return TextScorer(TextModel.from_arrays(model), gallery, codes)

    def rescore(
        self, model: Arrays, background: Arrays, item: Item, references: References
    ) -> TextMatch | Unscored:
        fitted = TextModel.from_arrays(model)
        style = fitted.style
        asked = style.encode([part.sample for part in item.parts])
        question = Question.of(style, item.parts, asked, item.same_device)
        others = Background.from_arrays(background)
        if question is None or others is None:
            return NO_CANDIDATES if question else NO_INK
        writings = list(references.values())
        codes = style.encode([writing.sample for writing in writings])
        selection = select(style, np.array(list(references), np.int64), codes, item)
        weighing = None
        if len(rows := np.flatnonzero(selection.used)):
            known = Known.of(writings, codes, np.zeros(len(codes), np.int64))
            weighing = weigh(style, known, rows, question, others.standard)
        return match(fitted, others, item, question, references, selection, weighing)

    def explain(self, match: TextMatch) -> Explanation:
        style, known = match.model.style, dict(match.material.used)
        codes = style.encode([writing.sample for writing in known.values()])
        standard = match.others.standard
        return explain(style, standard, match.item, match.question, known, codes, match.weighing)


def _candidates(gallery: Gallery) -> int:
    table = gallery.table
    return int(table["writer"][~(table["population"] | table["simulation"])].nunique())
