"""The method for text, as casework calls it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.errors import InputError
from core.evidence.method import Arrays
from core.evidence.text import verdict
from core.evidence.text.background import Background
from core.evidence.text.explanation import explain
from core.evidence.text.fitting import TextModel, fit
from core.evidence.text.references import Selection, Weighing, select, weigh
from core.evidence.text.searcher import TextSearcher
from core.evidence.text.syllabus import MOST_WRITERS
from core.ink.details import Writing
from core.ink.gallery import Gallery, Item, References
from core.ink.sample import Floats
from core.matching.style.model import StyleModel
from core.matching.style.question import Question
from core.matching.style.roster import Known
from core.progress import Progress
from core.results import Comparison, Explanation


class TextMethod:
    version = 5

    def fit(self, gallery: Gallery, progress: Progress) -> tuple[Arrays, Floats]:
        model, codes = fit(gallery, progress)
        return model.to_arrays() | {"candidates": np.array(_candidates(gallery))}, codes

    def is_outgrown(self, model: Arrays, gallery: Gallery) -> bool:
        """A model favours the writers it learnt from, so a new candidate must be among them."""
        learns_from_all = gallery.table["writer"].nunique() <= MOST_WRITERS
        return learns_from_all and _candidates(gallery) > int(model["candidates"])

    def encode(self, model: Arrays, writings: Sequence[Writing]) -> Floats:
        return StyleModel.from_arrays(model).encode([writing.sample for writing in writings])

    def open(self, model: Arrays, gallery: Gallery, codes: Floats) -> TextSearcher:
        return TextSearcher(TextModel.from_arrays(model), gallery, codes)

    def compare(
        self, model: Arrays, background: Arrays, item: Item, references: References
    ) -> Comparison:
        fitted = TextModel.from_arrays(model)
        again = _Repeat.of(fitted.style, background, item, references)
        if isinstance(again, Comparison):
            return again
        return verdict.verdict(
            fitted.strength,
            again.background,
            item,
            again.question,
            references,
            again.selection,
            again.weighing,
        )

    def explain(
        self, model: Arrays, background: Arrays, item: Item, references: References
    ) -> Explanation:
        style = StyleModel.from_arrays(model)
        again = _Repeat.of(style, background, item, references)
        if isinstance(again, Comparison) or not again.weighing or np.isnan(again.weighing.score):
            raise InputError("No score could be computed, so there is nothing to explain.")
        used = again.selection.used
        known = {key: references[key] for key, kept in zip(references, used, strict=True) if kept}
        standard = again.background.standard
        return explain(
            style, standard, item, again.question, known, again.codes[used], again.weighing
        )


def _candidates(gallery: Gallery) -> int:
    table = gallery.table
    return int(table["writer"][~(table["population"] | table["simulation"])].nunique())


@dataclass(frozen=True, eq=False)
class _Repeat:
    """A finding worked out anew from the writing itself."""

    background: Background
    question: Question
    codes: Floats
    selection: Selection
    weighing: Weighing | None

    @classmethod
    def of(
        cls, style: StyleModel, arrays: Arrays, item: Item, references: References
    ) -> "_Repeat | Comparison":
        asked = style.encode([part.sample for part in item.parts])
        question = Question.of(style, item.parts, asked, item.same_device)
        background = Background.from_arrays(arrays)
        if question is None or background is None:
            return verdict.NO_CANDIDATES if question else verdict.NO_INK
        writings = list(references.values())
        codes = style.encode([writing.sample for writing in writings])
        selection = select(style, np.array(list(references), np.int64), codes, item)
        weighing = None
        if len(rows := np.flatnonzero(selection.used)):
            known = Known.of(writings, codes, np.zeros(len(codes), np.int64))
            weighing = weigh(style, known, rows, question, background.standard)
        return cls(background, question, codes, selection, weighing)
