"""A text's score as the evidence system sees it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.evidence.method import Calibrated, Material, Standing, Unscored
from core.evidence.text.background import Background
from core.evidence.text.fitting import TextModel
from core.evidence.text.references import Selection, Weighing
from core.evidence.text.strength import conditions
from core.ink.gallery import Item, References
from core.ink.sample import Arrays
from core.matching.text import traits
from core.matching.text.question import Question
from core.matching.text.streams import STREAMS
from core.matching.text.terms import ALIGNMENT, SAME_TEXT

NO_INK = Unscored("The pen never moved, so there is no writing to compare.")
NO_CANDIDATES = Unscored(
    "There is no known text of a candidate to compare with. Population writers, simulations and "
    "excluded samples do not count."
)
NO_REFERENCES = "None of this writer's known text is left that can be compared with it."


@dataclass(frozen=True, eq=False)
class TextMatch:
    """A `Match` of questioned text with one writer's known text."""

    model: TextModel
    others: Background
    item: Item
    question: Question
    references: References
    selection: Selection
    weighing: Weighing

    @property
    def score(self) -> float:
        return self.weighing.score

    @property
    def known_ink(self) -> float:
        return float(self.weighing.panel.hands.ink[0])

    @cached_property
    def material(self) -> Material:
        kept = dict(zip(self.references, self.selection.used, strict=True))
        return Material(
            questioned=self.item.parts,
            used={key: writing for key, writing in self.references.items() if kept[key]},
            unused={key: writing for key, writing in self.references.items() if not kept[key]},
            held_out=self.selection.held_out,
            devices=self.weighing.devices,
            adjustments=_adjustments(self.question, self.weighing, self.others),
        )

    @property
    def background(self) -> Arrays:
        return self.others.to_arrays()

    def calibrated(self) -> list[Calibrated]:
        assert self.model.strength
        breadth = self.others.standard.yardstick.breadth(self.weighing.terms)
        covariates = conditions(self.question.ink, self.known_ink, breadth)
        return [Calibrated(self.model.strength.calibration, self.score, covariates)]

    def standing(self) -> Standing:
        strength, others, ink = self.model.strength, self.others, self.question.ink
        assert strength
        searched = others.writers_searched
        convincing = searched > 1 or others.rival > strength.naming_score(others.other_writers, ink)
        return Standing(
            writers_searched=searched,
            above_chance=self.score >= strength.naming_score(searched, ink),
            outranked=convincing and others.rival > self.score,
        )


def match(
    model: TextModel,
    others: Background,
    item: Item,
    question: Question,
    references: References,
    selection: Selection,
    weighing: Weighing | None,
) -> TextMatch | Unscored:
    if weighing is None or np.isnan(weighing.score):
        return Unscored(NO_REFERENCES, selection.held_out)
    return TextMatch(model, others, item, question, references, selection, weighing)


def _adjustments(question: Question, weighing: Weighing, background: Background) -> tuple[str, ...]:
    counted = np.isfinite(weighing.terms[0]) & background.standard.yardstick.used
    streams = {stream.name for column, stream in enumerate(STREAMS) if counted[column]}
    sizes = counted[len(STREAMS) : len(STREAMS) + len(traits.UNIT_BOUND)][traits.UNIT_BOUND]
    same_text = counted[SAME_TEXT].any()
    notes = {
        "Time is not on both sides, or too few other writers have it, so speed and rhythm were "
        "not compared.": bool(streams) and not streams & {"movement", "spacing"},
        "Neither side records time. The spacing of the points stood in for speed, which holds "
        "only for one device recording at a steady rate.": "spacing" in streams,
        "Pauses were not recorded on both sides, so their lengths were left out.": (
            "movement" in streams and "timing" not in streams
        ),
        "Size was left out, since the lengths are not known to share a unit.": not sizes.any(),
        "It was also compared with the known copies of the same text"
        + (", and aligned with them." if counted[ALIGNMENT] else "."): same_text,
        "This writer, or too many of the others, has no known copy of the same text, so only "
        "general style was compared.": bool(question.wordings) and not same_text,
    }
    return tuple(note for note, applies in notes.items() if applies)
