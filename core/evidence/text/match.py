"""A text's score as the evidence system sees it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.evidence.method import Calibrated, Material, Standing, Unscored
from core.evidence.text.background import Background
from core.evidence.text.calibrator import Calibrator, covariates
from core.evidence.text.model import TextModel
from core.evidence.text.references import Role, held_out
from core.ink.gallery import Item, References
from core.ink.sample import Arrays, Floats
from core.matching.devices import judge_devices
from core.matching.text import traits
from core.matching.text.cohort import Cohort
from core.matching.text.question import Question
from core.matching.text.streams import MOVEMENT, SPACING, STREAMS, TIMING
from core.matching.text.templates import Templates
from core.matching.text.terms import ALIGNMENT, SAME_TEXT

NO_INK = Unscored("The pen never moved, so there is no writing to compare.")
NO_CANDIDATES = Unscored(
    "There is no known text of a candidate to compare with. Population writers, simulations and "
    "excluded samples do not count."
)
NO_REFERENCES = "None of this writer's known text is left that can be compared with it."


@dataclass(frozen=True, eq=False, kw_only=True)
class TextMatch:
    """A `Match` of questioned text with one writer's known text."""

    model: TextModel
    others: Background
    item: Item
    question: Question
    references: References
    """All of the writer's samples. `others.roles` says which are used."""
    template: Templates
    """Of the used ones. It need have no vectors."""
    terms: Floats
    """(1, TERMS)"""
    alone: Callable[[], Cohort]
    """Gives the used samples as a cohort of one, for an explanation."""

    @cached_property
    def score(self) -> float:
        """In standard deviations above what the cohort's other writers get."""
        return float(self.others.statistics.norm.scores(self.terms)[0])

    @property
    def known_ink(self) -> float:
        """In stroke heights of line."""
        return float(self.template.ink[0])

    @property
    def calibrator(self) -> Calibrator | None:
        """That of the population which the known writing fits, if any."""
        return self.model.calibrator(self.others.population)

    @cached_property
    def material(self) -> Material:
        """The writing behind the score."""
        roles = dict(zip(self.references, self.others.roles, strict=True))
        asked = self.question
        return Material(
            questioned=self.item.parts,
            used={key: w for key, w in self.references.items() if roles[key] == Role.USED},
            unused={key: w for key, w in self.references.items() if roles[key] != Role.USED},
            held_out=held_out(self.references, self.others.roles),
            devices=judge_devices(asked.template.devices, self.template.devices, asked.same_device),
            adjustments=self._adjustments(),
        )

    @property
    def background(self) -> Arrays:
        """What `TextMethod.rescore` needs of the other writers."""
        return self.others.to_arrays()

    def calibrated(self) -> list[Calibrated]:
        """Against an unrelated writer of the population."""
        assert self.calibrator
        breadth = self.others.statistics.norm.breadth(self.terms)
        conditions = covariates(self.question.ink, self.known_ink, breadth)
        return [Calibrated(self.calibrator.calibration, self.score, conditions)]

    def standing(self) -> Standing:
        """In a claim, a rival must itself pass the threshold to stand in the way."""
        calibrator, others, ink = self.calibrator, self.others, self.question.ink
        assert calibrator
        searched = others.writers_searched
        convincing = searched > 1 or others.rival > calibrator.threshold(others.other_writers, ink)
        return Standing(
            writers_searched=searched,
            above_chance=self.score >= calibrator.threshold(searched, ink),
            outranked=convincing and others.rival > self.score,
        )

    def _adjustments(self) -> tuple[str, ...]:
        statistics = self.others.statistics
        counted = np.isfinite(self.terms[0]) & statistics.norm.used
        streams = {stream for column, stream in enumerate(STREAMS) if counted[column]}
        sizes = counted[len(STREAMS) : len(STREAMS) + len(traits.UNIT_BOUND)][traits.UNIT_BOUND]
        same_text = counted[SAME_TEXT].any()
        untimed = None in (self.question.template.devices[0].rate, self.template.devices[0].rate)
        why_untimed = (
            "Time is not on both sides" if untimed else "Few other writers' files have time"
        )
        notes = {
            f"{why_untimed}, so speed and rhythm were not compared.": (
                bool(streams) and not streams & {MOVEMENT, SPACING}
            ),
            "Neither side records time. The spacing of the points stood in for speed, which holds "
            "only for one device recording at a steady rate.": SPACING in streams,
            "Pauses were not recorded on both sides, so their lengths were left out.": (
                MOVEMENT in streams and TIMING not in streams
            ),
            "Size was left out, since the lengths are not known to share a unit.": not sizes.any(),
            "Known writing that repeats the questioned words was left out of the style score, "
            "because the same words look alike whoever writes them.": (
                Role.SAME_WORDS in self.others.roles
            ),
            "It was also compared with the known copies of the same text"
            + (", and aligned with them." if counted[ALIGNMENT] else "."): same_text,
            "There are too few known copies of the same text to score it, so only general style "
            "was compared.": bool(self.question.wordings) and not same_text,
        }
        return tuple(note for note, applies in notes.items() if applies)
