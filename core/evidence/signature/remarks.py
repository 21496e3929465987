"""What was done to make a comparison fair, and what should give the examiner pause."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from core.evidence.cautions import little_ink, shared_cautions
from core.evidence.signature.forms import MISFIT_GAP, MISFIT_SCORE
from core.evidence.signature.model import Model
from core.evidence.signature.sides import Known, Questioned
from core.evidence.signature.weighing import Match, Part, Weighing, match
from core.ink.gallery import Item
from core.matching.alignment.differences import DISTANCE
from core.matching.alignment.time_functions import COLUMN
from core.results import Caution

REFERENCES_WANTED = 5
SECONDS_WANTED = 0.7
TURNS_WANTED = 3.0
CLOSEST_REPEAT = 0.03
"""Mean distance in x and y, in radii: no two genuine signatures of SVC2004 came closer."""
LABOURED = 1.4
"""Times the most that any known signature shows."""
MIXED_SCORE = -2.5
"""One pair of genuine signatures in some hundreds scores so low."""
POOL_SAMPLE = 8


def adjustments(found: Match) -> tuple[str, ...]:
    several = len(found.questioned.item.parts) > 1
    notes = [
        f"Questioned signature {index + 1} was left out: it {why}."
        for index, why in found.questioned.obstacles.items()
    ]
    notes += (
        f"Questioned signature {index + 1} was left out: no known signature is of its form."
        for index in found.left_out
    )
    for part in found.parts:
        subject = (
            f"Questioned signature {part.index + 1}" if several else "The questioned signature"
        )
        notes += _adjustments(part, subject)
    if len(found.parts) > 1:
        notes.append(f"The score is the mean of those of the {len(found.parts)} pooled signatures.")
    return tuple(dict.fromkeys(notes))


def _adjustments(part: Part, subject: str) -> Iterator[str]:
    best = part.best
    if len(part.sorting.forms) > 1:
        yield (
            f"The known signatures fall into {len(part.sorting.forms)} forms. {subject} was "
            f"compared with the nearest form, which holds {len(best.form.ids)} of them."
        )
    if best.pose and best.pose.mirrored:
        yield f"{subject} was mirrored before it was compared."
    if best.pose and best.pose.turn:
        way = "anticlockwise" if best.pose.turn > 0 else "clockwise"
        yield (
            f"{subject} lies {abs(best.pose.turn):.0f}° {way} of the known ones. "
            "That rotation was undone."
        )
    if best.channels.timing == "strokes":
        yield "Not every sample records its pauses, so they were removed from both sides."
    if best.channels.timing == "none":
        yield "Not every sample records time, so only shape and stroke order were compared."
    if part.sampling:
        yield (
            f"Both sides were brought to the coarser sampling, about {part.sampling.rate:.0f} "
            "points a second."
        )
    if part.pressure_rescaled:
        yield "Pressure and pen angles were left out, since pressure seems to be on another scale."
    if best.rescaled:
        scale = best.signature.amount[2] / best.form.amount[2]
        yield (
            f"{subject} is {scale:.2g} times the size of the known ones. Size was left out, since "
            "another scale or signing space would explain that."
        )


def cautions(model: Model, found: Match) -> tuple[Caution, ...]:
    item = found.questioned.item
    used = {key for part in found.parts for key in part.best.form.ids}
    known = [writing for key, writing in found.known.references.items() if key in used]
    unused = [writing for key, writing in found.known.references.items() if key not in used]
    raised = shared_cautions(
        item.parts, known, found.devices, references_wanted=REFERENCES_WANTED, unused=unused
    )
    copied = any(caution.code == "copy" for caution in raised)
    for part in found.parts:
        best = part.best
        own = (
            None if copied else _too_close(best),
            _mirrored(best),
            _laboured(best, found.devices.same),
            _little_ink(best),
            _misfits(part),
        )
        raised += filter(None, own)
    if mixed := split_pool(found) or mixed_pool(model, found.questioned):
        raised.append(mixed)
    return tuple({caution.code: caution for caution in raised}.values())


def split_pool(found: Match) -> Caution | None:
    """A mean would let genuine signatures carry a simulation that was pooled with them."""
    worst = min(found.parts, key=lambda part: part.best.score)
    best = max(part.best.score for part in found.parts)
    if best <= 0 or worst.best.score >= min(MISFIT_SCORE, best - MISFIT_GAP):
        return None
    return Caution(
        "mixed_pool",
        f"Pooled signature {worst.index + 1} speaks against this writer, while another speaks for "
        "them. They may be by different people: examine them separately.",
    )


def mixed_pool(model: Model, questioned: Questioned) -> Caution | None:
    parts = questioned.item.parts
    for a, b in permutations(list(questioned.parts)[:POOL_SAMPLE], 2):
        alone = Questioned(Item((parts[a],), same_device=questioned.item.same_device))
        found = match(model, alone, Known(model, {b: parts[b]}))
        if found and found.score < MIXED_SCORE:
            return Caution(
                "mixed_pool",
                f"Pooled signatures {a + 1} and {b + 1} differ more than one writer's usually do. "
                "They may be by different people or of different forms: examine them separately.",
            )
    return None


def _too_close(best: Weighing) -> Caution | None:
    place = [COLUMN["x"], COLUMN["y"]]
    nearest = min(residuals.mean[place].mean() for residuals in best.residuals)
    own = np.exp(best.form.variation.summary[DISTANCE, place]).mean()
    if nearest >= (CLOSEST_REPEAT / 2 if np.isnan(own) else min(own / 2.5, CLOSEST_REPEAT)):
        return None
    return Caution(
        "too_close",
        "The questioned signature follows a known one more closely than people repeat themselves. "
        "It may be a tracing or an edited copy.",
    )


def _mirrored(best: Weighing) -> Caution | None:
    if not (best.pose and best.pose.mirrored):
        return None
    return Caution(
        "mirrored",
        "The mirror image of the questioned signature fits far better, and was used. One side was "
        "probably read with y the wrong way up: check, and flip it.",
    )


def _laboured(best: Weighing, same_device: bool) -> Caution | None:
    def beyond(name: str) -> bool:
        most = np.max([known.value(name) for known in best.form.signatures])
        return bool(best.signature.value(name) > LABOURED * most)

    tremulous = same_device and (beyond("tremor") or beyond("wavering"))
    signs = [
        word
        for word, seen in (("slower", beyond("writing_time")), ("more tremulous", tremulous))
        if seen
    ]
    if not signs or best.other_form:
        return None
    return Caution(
        "slow_or_tremulous",
        f"The questioned signature is markedly {' and '.join(signs)} than any of the known. That "
        "is common in simulation and tracing, and also comes with illness, age or posture.",
    )


def _little_ink(best: Weighing) -> Caution | None:
    turning, seconds, _ = best.signature.amount
    if np.isnan(seconds):
        return little_ink(turning / 360, TURNS_WANTED, "full turns of the line")
    return little_ink(seconds, SECONDS_WANTED, "s in contact")


def _misfits(part: Part) -> Caution | None:
    count = len(part.sorting.misfits)
    if not count:
        return None
    which = "One known signature does" if count == 1 else f"{count} known signatures do"
    return Caution(
        "misfit",
        f"{which} not fit the writer's others, and took no part. Check the source, then accept "
        "or exclude each such sample.",
    )
