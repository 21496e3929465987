"""The checks of a text comparison: reasons to withhold the ratio, and cautions."""

import numpy as np

from core.evidence.checks import little_ink
from core.evidence.method import Check, Withheld
from core.evidence.text.match import TextMatch
from core.features.measurements import NAMES
from core.results import Caution

FEWEST_OTHER_WRITERS = 20
INK_WANTED = 30
"""Stroke heights of line: about three words."""
KNOWN_INK_WANTED = 250
"""About four lines."""
_LABOURED = 2.0
"""Times the writer's usual slowness or tremor."""

_HOW_TO_ADD = "Enrol population writers (inktrace enroll --population), each with several samples."
_MIXED = Caution(
    "mixed_pool",
    "The pooled parts differ as the writing of two people would. Examine them one by one.",
)
_MIRRORED = Caution(
    "mirrored",
    "The questioned writing fits the known writing far better as a mirror image. On one side or "
    "the other, the y axis was probably read the wrong way.",
)


def _unsupported(match: TextMatch) -> Withheld | None:
    reason = _why_no_ratio(match) or _shared_words(match)
    return Withheld(reason) if reason else None


def _why_no_ratio(match: TextMatch) -> str:
    strength, background = match.model.strength, match.others
    question, weighing = match.question, match.weighing
    if background.mirrored:
        return "One side seems to have been read upside down. Correct its y axis and compare again."
    if background.mixed:
        return "The pooled parts seem to have more than one author, so no one ratio holds for them."
    if background.other_writers < FEWEST_OTHER_WRITERS:
        return (
            f"A ratio for text needs {FEWEST_OTHER_WRITERS} or more other writers, and the gallery "
            f"has {background.other_writers}. The ranking is only a lead. {_HOW_TO_ADD}"
        )
    if strength is None:
        return (
            "Too few writers had two or more samples when the model was fitted, so its errors "
            f"could not be measured. The ranking is only a lead. {_HOW_TO_ADD} Then refit."
        )
    if background.foreign_device and weighing.devices.same:
        return (
            "Both sides come from a device that hardly any other writer in the gallery used, so "
            "their likeness may be the device's. Enrol population writers from this device."
        )
    if question.ink < strength.least_ink:
        return "There is far less writing than in any trial behind the calibration."
    return ""


def _shared_words(match: TextMatch) -> str:
    """Against people who wrote other words, anyone who wrote the same words looks alike."""
    background, question, weighing = match.others, match.question, match.weighing
    known = match.references.values()
    texts = {wording.text for wording in question.wordings}
    stated = not weighing.by_same_text and any(writing.details.text in texts for writing in known)
    if not (stated or background.shared_words):
        return ""
    return (
        "Both sides seem to say the same, and too few other writers wrote those words, so the "
        "likeness may be that of the words. Enrol population writers who copied them, or enrol the "
        "copies only as signatures and examine this writing as one."
    )


def _laboured(match: TextMatch) -> Caution | None:
    question, weighing = match.question, match.weighing
    more = (question.hand.traits - weighing.panel.hands.traits)[0] / np.log(_LABOURED)
    slow = more[NAMES.index("relative_speed")] < -1
    tremulous = weighing.devices.same and more[NAMES.index("tremor")] > 1
    if not (slow or tremulous):
        return None
    return Caution(
        "slow_or_tremulous",
        f"The questioned writing is markedly {'slower' if slow else 'more tremulous'} than the "
        "known. That is common in disguise and imitation, and also comes with illness or posture.",
    )


def _little_known(match: TextMatch) -> Caution | None:
    if (ink := match.known_ink) >= KNOWN_INK_WANTED:
        return None
    return Caution(
        "few_references",
        f"There is little to compare with: {ink:.0f} stroke heights of line. It takes "
        f"{KNOWN_INK_WANTED} or more, about four lines, to show how a writer varies.",
    )


def _outliers(match: TextMatch) -> Caution | None:
    if not (odd := sum(entry.misfit for entry in match.selection.held_out)):
        return None
    count = "1 known sample is" if odd == 1 else f"{odd} known samples are"
    return Caution("misfit", f"{count} unlike this writer's others, and held out until you decide.")


CHECKS: tuple[Check[TextMatch], ...] = (
    _unsupported,
    lambda match: little_ink(match.question.ink, INK_WANTED, "stroke heights of line"),
    _little_known,
    _laboured,
    lambda match: _MIXED if match.others.mixed else None,
    lambda match: _MIRRORED if match.others.mirrored else None,
    _outliers,
)
