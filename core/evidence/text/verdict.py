"""From a score to an outcome, with its ratio and everything that qualifies it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.evidence.cautions import little_ink, shared_cautions
from core.evidence.text.background import Background
from core.evidence.text.references import Selection, Weighing
from core.evidence.text.strength import Strength, conditions
from core.features.measurements import NAMES
from core.ink.details import Writing
from core.ink.gallery import Item, References
from core.matching.style import traits
from core.matching.style.question import Question
from core.matching.style.streams import STREAMS
from core.matching.style.terms import ALIGNMENT, SAME_TEXT
from core.results import Caution, Comparison, Outcome

FEWEST_OTHER_WRITERS = 20
INK_WANTED = 30
"""Stroke heights of line: about three words."""
KNOWN_INK_WANTED = 250
"""About four lines."""
LEAST_LOG10_RATIO = 1.0
"""No writer is named on less than moderate support."""
_LABOURED = 2.0
"""Times the writer's usual slowness or tremor."""

NO_INK = Comparison(
    outcome="insufficient", reason="The pen never moved, so there is no writing to compare."
)
NO_CANDIDATES = Comparison(
    outcome="insufficient",
    reason="There is no known text of a candidate to compare with. Population writers, "
    "simulations and excluded samples do not count.",
)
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


def verdict(
    strength: Strength | None,
    background: Background,
    item: Item,
    question: Question,
    references: References,
    selection: Selection,
    weighing: Weighing | None,
) -> Comparison:
    if weighing is None or np.isnan(weighing.score):
        reason = "None of this writer's known text is left that can be compared with it."
        return Comparison(outcome="insufficient", reason=reason, held_out=selection.held_out)
    used = {
        key: references[key] for key, kept in zip(references, selection.used, strict=True) if kept
    }
    unused = [writing for key, writing in references.items() if key not in used]
    comparison = judged(
        strength, background, item.parts, question, list(used.values()), weighing, unused=unused
    )
    cautions = comparison.cautions
    if odd := sum(entry.misfit for entry in selection.held_out):
        count = "1 known sample is" if odd == 1 else f"{odd} known samples are"
        message = f"{count} unlike this writer's others, and held out until you decide."
        cautions += (Caution("misfit", message),)
    return replace(
        comparison, references=tuple(used), held_out=selection.held_out, cautions=cautions
    )


def judged(
    strength: Strength | None,
    background: Background,
    parts: Sequence[Writing],
    question: Question,
    known: Sequence[Writing],
    weighing: Weighing,
    subject: str = "this writer's known text",
    unused: Sequence[Writing] = (),
) -> Comparison:
    """The comparison, short of which known samples it used."""
    score, known_ink = weighing.score, float(weighing.panel.hands.ink[0])
    cautions = (
        *shared_cautions(parts, known, weighing.devices, references_wanted=1, unused=unused),
        little_ink(question.ink, INK_WANTED, "stroke heights of line"),
        _little_known(known_ink),
        _laboured(question, weighing),
        _MIXED if background.mixed else None,
        _MIRRORED if background.mirrored else None,
    )
    comparison = Comparison(
        outcome="insufficient",
        reason=_why_no_ratio(strength, background, question, weighing)
        or _shared_words(background, question, [*known, *unused], weighing),
        score=score,
        same_device=weighing.devices.same,
        adjustments=_adjustments(question, weighing, background),
        cautions=tuple(caution for caution in cautions if caution),
    )
    if comparison.reason or strength is None:
        return comparison
    breadth = background.standard.yardstick.breadth(weighing.terms)
    covariates = conditions(question.ink, known_ink, breadth)
    ratio = strength.calibration.ratio(score, covariates, same_device=weighing.devices.same)
    supported = strength.calibration.unbounded(score, covariates)[0] >= LEAST_LOG10_RATIO
    outcome, reason = _outcome(
        strength, background, score, question.ink, supported and ratio.log10_lr > 0, subject
    )
    return replace(comparison, outcome=outcome, reason=reason, ratios=(ratio,))


def _why_no_ratio(
    strength: Strength | None, background: Background, question: Question, weighing: Weighing
) -> str:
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


def _shared_words(
    background: Background, question: Question, known: Sequence[Writing], weighing: Weighing
) -> str:
    """Against people who wrote other words, anyone who wrote the same words looks alike."""
    texts = {wording.text for wording in question.wordings}
    stated = not weighing.by_same_text and any(writing.details.text in texts for writing in known)
    if not (stated or background.shared_words):
        return ""
    return (
        "Both sides seem to say the same, and too few other writers wrote those words, so the "
        "likeness may be that of the words. Enrol population writers who copied them, or enrol the "
        "copies only as signatures and examine this writing as one."
    )


def _laboured(question: Question, weighing: Weighing) -> Caution | None:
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


def _outcome(
    strength: Strength,
    background: Background,
    score: float,
    ink: float,
    supported: bool,
    subject: str,
) -> tuple[Outcome, str]:
    searched = background.writers_searched
    subject = "the leading writer's known text" if searched > 1 else subject
    chance = f"the best of {searched:,} unrelated writers" if searched > 1 else "another writer"
    if score < strength.naming_score(searched, ink) or not supported:
        return "none", f"It is not clearly more like {subject} than {chance} might be by chance."
    if background.rival > max(score, strength.naming_score(background.other_writers, ink)):
        return "none", f"It is like {subject}, but more like that of another writer in the gallery."
    if searched > 1 and background.rival > score:
        return "none", "A population writer fits it better than any candidate does."
    return "candidate", f"It is more like {subject} than {chance} is likely to be by chance."


def _little_known(ink: float) -> Caution | None:
    if ink >= KNOWN_INK_WANTED:
        return None
    return Caution(
        "few_references",
        f"There is little to compare with: {ink:.0f} stroke heights of line. It takes "
        f"{KNOWN_INK_WANTED} or more, about four lines, to show how a writer varies.",
    )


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
