"""The checks of a signature comparison: reasons to withhold the ratio, and cautions."""

from collections.abc import Callable
from itertools import permutations

import numpy as np

from core.evidence.checks import copy_among_known, little_ink
from core.evidence.method import Check, Withheld
from core.evidence.outcome import NO_SIGNER_FOUND
from core.evidence.signature.match import SignatureMatch
from core.evidence.signature.model import SignatureModel
from core.ink.gallery import Item
from core.matching.signature.differences import DISTANCE
from core.matching.signature.parameters import (
    CLOSEST_REPEAT,
    LABOURED,
    LEAST_TURNING,
    MIXED_SCORE,
    OUTLIER_GAP,
    OUTLIER_SCORE,
    POOL_SAMPLE,
    REFERENCES_WANTED,
    SECONDS_WANTED,
    TURNS_WANTED,
)
from core.matching.signature.scoring import PartScore, score_form, score_writer
from core.matching.signature.sides import QuestionedSet, ReferenceSet
from core.matching.signature.time_functions import COLUMN
from core.results import Caution


def _other_form(match: SignatureMatch) -> Withheld | None:
    if not match.found.other_form:
        return None
    if match.other_item:
        return Withheld("The two items are of different forms.")
    if match.search.any_comparable:
        return Withheld(NO_SIGNER_FOUND, "none")
    first = match.found.parts[0].best
    less = first.signature.amount[0] < first.form.amount[0]
    return Withheld(
        f"There is no comparable known form: the questioned signature holds far "
        f"{'less' if less else 'more'} writing than the known ones, as between initials and a "
        "full signature. Obtain known signatures of the same form."
    )


def _straight_line(match: SignatureMatch) -> Withheld | None:
    if max(part.best.signature.amount[0] for part in match.found.parts) >= LEAST_TURNING:
        return None
    return Withheld(
        "The questioned signature is hardly more than a straight line, which anyone can draw."
    )


def _opposed_pool(match: SignatureMatch) -> Withheld | None:
    reason = "The pooled signatures point in opposite ways, so no one ratio holds for them all."
    return Withheld(reason) if _split_pool(match) else None


def _rests_on_outlier(match: SignatureMatch) -> Withheld | None:
    found = match.found
    doubted = found.parts[0].sorting.doubted
    if doubted is None or found.score <= 0:
        return None
    others = {key: r.writing for key, r in found.known.recordings.items() if key != doubted}
    without = score_writer(match.model, found.questioned, ReferenceSet(match.model, others))
    if without is None or without.score >= 0:
        return None
    return Withheld(
        "One of the three known signatures does not fit the other two, and the likeness rests "
        "on it. Exclude it if its source is in doubt, or obtain more known signatures."
    )


def _follows_outlier(match: SignatureMatch) -> Withheld | None:
    same = match.found.devices.same
    if match.score >= 0 or not any(
        score_form(match.model, part.best.signature, outlier, part.best.channels, same).score > 0
        for part in match.found.parts
        for outlier in part.sorting.outliers
    ):
        return None
    return Withheld(
        "The questioned signature resembles only a known sample that does not fit the writer's "
        "others. Decide first whether that sample is genuine."
    )


def _few_references(match: SignatureMatch) -> Caution | None:
    if (count := len(match.material.used)) >= REFERENCES_WANTED:
        return None
    samples = "1 known sample" if count == 1 else f"{count} known samples"
    return Caution(
        "few_references",
        f"The comparison rests on {samples}. It takes {REFERENCES_WANTED} or more to show how much "
        "a writer varies.",
    )


def _mixed_pool(match: SignatureMatch) -> Caution | None:
    sides = filter(None, (match.found.questioned, match.other_item))
    unlike = (_unlike_parts(match.model, side) for side in sides)
    return _split_pool(match) or next(filter(None, unlike), None)


def _split_pool(match: SignatureMatch) -> Caution | None:
    """A mean would let genuine signatures carry a simulation that was pooled with them."""
    found = match.found
    worst = min(found.parts, key=lambda part: part.best.score)
    best = max(part.best.score for part in found.parts)
    if best <= 0 or worst.best.score >= min(OUTLIER_SCORE, best - OUTLIER_GAP):
        return None
    return Caution(
        "mixed_pool",
        f"Pooled signature {worst.index + 1} speaks against this writer, while another speaks for "
        "them. They may be by different people: examine them separately.",
    )


def _unlike_parts(model: SignatureModel, questioned: QuestionedSet) -> Caution | None:
    parts = questioned.item.parts
    for a, b in permutations(list(questioned.parts)[:POOL_SAMPLE], 2):
        alone = QuestionedSet(Item((parts[a],), same_device=questioned.item.same_device))
        found = score_writer(model, alone, ReferenceSet(model, {b: parts[b]}))
        if found and found.score < MIXED_SCORE:
            return Caution(
                "mixed_pool",
                f"Pooled signatures {a + 1} and {b + 1} differ more than one writer's usually do. "
                "They may be by different people or of different forms: examine them separately.",
            )
    return None


def _too_close(match: SignatureMatch, part: PartScore) -> Caution | None:
    best = part.best
    place = [COLUMN["x"], COLUMN["y"]]
    nearest = min(residuals.mean[place].mean() for residuals in best.residuals)
    own = np.exp(best.form.variation.summary[DISTANCE, place]).mean()
    if nearest >= (CLOSEST_REPEAT / 2 if np.isnan(own) else min(own / 2.5, CLOSEST_REPEAT)):
        return None
    return (
        None
        if copy_among_known(match.material)
        else Caution(
            "too_close",
            "The questioned signature follows a known one more closely than people repeat "
            "themselves. It may be a tracing or an edited copy.",
        )
    )


def _mirrored(match: SignatureMatch, part: PartScore) -> Caution | None:
    if not (part.best.pose and part.best.pose.mirrored):
        return None
    return Caution(
        "mirrored",
        "The mirror image of the questioned signature fits far better, and was used. One side was "
        "probably read with y the wrong way up: check, and flip it.",
    )


def _laboured(match: SignatureMatch, part: PartScore) -> Caution | None:
    best, same_device = part.best, match.found.devices.same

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


def _little_ink(match: SignatureMatch, part: PartScore) -> Caution | None:
    turning, seconds, _ = part.best.signature.amount
    if np.isnan(seconds):
        return little_ink(turning / 360, TURNS_WANTED, "full turns of the line")
    return little_ink(seconds, SECONDS_WANTED, "s in contact")


def _outliers(match: SignatureMatch, part: PartScore) -> Caution | None:
    count = len(part.sorting.outliers)
    if not count:
        return None
    which = "One known signature does" if count == 1 else f"{count} known signatures do"
    return Caution(
        "misfit",
        f"{which} not fit the writer's others, and took no part. Check the source, then accept "
        "or exclude each such sample.",
    )


def _any_part(
    check: Callable[[SignatureMatch, PartScore], Caution | None],
) -> Check[SignatureMatch]:
    return lambda match: next(filter(None, (check(match, p) for p in match.found.parts)), None)


CHECKS: tuple[Check[SignatureMatch], ...] = (
    _other_form,
    _straight_line,
    _opposed_pool,
    _rests_on_outlier,
    _follows_outlier,
    _few_references,
    *map(_any_part, (_too_close, _mirrored, _laboured, _little_ink, _outliers)),
    _mixed_pool,
)
