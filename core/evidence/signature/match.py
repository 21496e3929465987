"""A signature's score as the evidence system sees it."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.evidence.method import Calibrated, Material, Rerun, Standing, Unscored
from core.evidence.signature.adjustments import adjustments
from core.evidence.signature.model import SignatureModel
from core.evidence.signature.omissions import omissions
from core.ink.sample import Arrays
from core.matching.signature.firmness import scores_without
from core.matching.signature.scoring import WriterScore, score_writer
from core.matching.signature.sides import QuestionedSet, ReferenceSet
from core.results import HeldOut

_OUTLIER = "It is plainly by another hand, or of another form, than the writer's other signatures."
_OTHER_FORM = "It is of another form than the questioned signature."


@dataclass(frozen=True)
class Search:
    """All that a comparison needs to know of the other writers."""

    writers: int = 1
    """From how many this one was chosen."""


CLAIM = Search()


@dataclass(frozen=True, eq=False)
class SignatureMatch:
    """A `Match` of questioned signatures with one writer's known ones."""

    model: SignatureModel
    found: WriterScore
    search: Search = CLAIM
    other_item: QuestionedSet | None = None
    """In a pair, the item that stands as the known writing."""

    @property
    def score(self) -> float:
        """The natural log of the odds against simulation."""
        return self.found.score

    @cached_property
    def material(self) -> Material:
        """What the score rests on, and what was left out."""
        found, known = self.found, self.found.known
        used = {key for part in found.parts for key in part.best.form.ids}
        outliers = {form.ids[0] for part in found.parts for form in part.sorting.outliers}
        unused = (
            HeldOut(key, _OUTLIER, misfit=True) if key in outliers else HeldOut(key, _OTHER_FORM)
            for key in known.recordings
            if key not in used
        )
        mirrored = {
            part.index for part in found.parts if part.best.pose and part.best.pose.mirrored
        }
        upright = tuple(n for n in range(len(found.questioned.item.parts)) if n not in mirrored)
        return Material(
            questioned=found.questioned.item.parts,
            used={key: writing for key, writing in known.references.items() if key in used},
            unused={key: writing for key, writing in known.references.items() if key not in used},
            held_out=(*known.held_out, *unused),
            devices=found.devices,
            adjustments=adjustments(found),
            # In a pair, either item may be standing as the known writing.
            omitted=() if self.other_item else omissions(found),
            upright=upright if mirrored else (),
        )

    @property
    def background(self) -> Arrays:
        """The size of the search, and the channels that were compared."""
        facts = {"search": asdict(self.search), "channels": asdict(self.found.channels)}
        return {f"{g}.{name}": np.array(value) for g in facts for name, value in facts[g].items()}

    def calibrated(self) -> list[Calibrated]:
        """For each alternative, with the scores that show how firm it is."""
        several = len(self.found.questioned.item.parts) > 1
        reruns = [
            Rerun(without.score, _left_out(without.stroke, several), without.minor)
            for without in scores_without(self.found)
        ]
        return self.model.calibrated(self.found, reruns)

    def standing(self) -> Standing:
        """Against what the best of so many strangers would reach."""
        found, writers = self.found, self.search.writers
        return Standing(
            writers_searched=writers,
            above_chance=self.score >= self.model.open_set_threshold(found.channels, writers),
            # A different signature was withheld, but many writers give many chances to pass.
            alike_in_form=writers == 1 or found.identity >= self.model.form_threshold(writers),
        )


def _left_out(stroke: tuple[int, int] | None, several: bool) -> str:
    if stroke is None:
        return "one of the known signatures"
    part, number = stroke
    return f"stroke {number + 1} of " + (f"signature {part + 1}" if several else "the signature")


def recorded(background: Arrays, group: str) -> dict[str, Any]:
    """The facts of "search" or of "channels" in a match's background."""
    prefix = f"{group}."
    return {k.removeprefix(prefix): v.item() for k, v in background.items() if k.startswith(prefix)}


def match(
    model: SignatureModel, questioned: QuestionedSet, known: ReferenceSet, search: Search = CLAIM
) -> SignatureMatch | Unscored:
    """Score the questioned signatures against one writer's, or say why they cannot be."""
    if found := score_writer(model, questioned, known):
        return SignatureMatch(model, found, search)
    if not questioned.parts:
        return unusable(questioned)
    return Unscored("None of this writer's known signatures can be used.", tuple(known.held_out))


def unusable(questioned: QuestionedSet) -> Unscored:
    """Why none of the questioned signatures can be aligned."""
    return Unscored(
        f"The questioned sample {next(iter(questioned.obstacles.values()), 'is empty')}."
    )
