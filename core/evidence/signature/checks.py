"""The checks of a signature comparison: reasons to withhold the ratio, and cautions."""

from collections.abc import Callable
from dataclasses import replace
from itertools import permutations

import numpy as np

from core.evidence.checks import copy_among_known, little_ink
from core.evidence.kinds import text_as_signature
from core.evidence.method import Check, Withheld
from core.evidence.outcome import NO_SIGNER_FOUND
from core.evidence.ranges import unreliable
from core.evidence.signature.match import SignatureMatch
from core.evidence.signature.model import SignatureModel
from core.features.measurements import NAMES
from core.ink.gallery import Item
from core.matching.signature.copies import copied_line, same_points
from core.matching.signature.parameters import (
    COARSER,
    COPY_LIKENESS,
    LABOURED,
    LEAST_COMMON,
    LEAST_TURNING,
    MIXED_SCORE,
    POOL_SAMPLE,
    REFERENCES_WANTED,
    SECONDS_WANTED,
    SPLIT_POOL,
    TURNS_WANTED,
)
from core.matching.signature.scoring import PartScore, score_form, score_writer
from core.matching.signature.sides import QuestionedSet, ReferenceSet
from core.plurals import listed
from core.results import Caution

_APART = "Examine them separately."


def _different_signature(match: SignatureMatch) -> Withheld | None:
    if not match.found.different:
        return None
    if match.search.writers > 1:
        return Withheld(NO_SIGNER_FOUND, "none")
    taken = "it for a different signature from the known ones"
    if match.other_item:
        taken = "the two for different signatures"
    return Withheld(
        f"The software takes {taken}, such as another name or another form of the name. Different "
        "signatures cannot be compared, so this says nothing about who did the writing.",
        "none",
    )


def _little_in_common(match: SignatureMatch) -> Withheld | None:
    share = max(part.best.share for part in match.found.parts)
    if share >= LEAST_COMMON:
        return None
    return Withheld(
        f"The questioned writing matches only {share:.0%} of the known signatures, as initials "
        "might. That is too little in common for a comparison."
    )


def _straight_line(match: SignatureMatch) -> Withheld | None:
    if max(part.best.signature.turning for part in match.found.parts) >= LEAST_TURNING:
        return None
    return Withheld(
        "The questioned signature is hardly more than a straight line, which anyone can draw."
    )


def _opposed_pool(match: SignatureMatch) -> Withheld | None:
    reason = (
        "Some pooled signatures speak for this writer and some against, so no one ratio "
        "holds for them all."
    )
    return Withheld(reason) if _split_pool(match) else None


def _follows_outlier(match: SignatureMatch) -> Withheld | None:
    if match.score >= 0 or not any(
        score_form(part.conditions, part.best.signature, outlier).score > 0
        for part in match.found.parts
        for outlier in part.sorting.outliers
    ):
        return None
    return Withheld(
        "The questioned signature resembles only a known sample that does not fit the writer's "
        "others. The finding would turn on whether that sample is genuine."
    )


def _uncovered_material(match: SignatureMatch) -> Caution | None:
    found, covered = match.found, match.model.arrays
    used = (found.known.recordings[key] for key in match.material.used)
    recordings = [*found.questioned.parts.values(), *used]
    instruments = {recording.writing.details.instrument for recording in recordings}
    slowest = min(r.device.rate or np.inf for r in recordings)
    if unmet := sorted(instruments - {"", *covered["covered.instruments"]}):
        sort = f"written with a {unmet[0]}"
    elif slowest < COARSER * covered["covered.rate"] < np.inf:
        sort = f"recorded at only {slowest:.0f} points a second"
    else:
        return None
    return Caution(
        "uncovered_material",
        f"This comparison includes a signature {sort}. The method was not developed on such "
        "signatures, so the error rates may be higher than those stated.",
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
    low, gap = SPLIT_POOL
    if best <= 0 or worst.best.score >= min(low, best - gap):
        return None
    return Caution(
        "mixed_pool",
        f"Pooled signature {worst.index + 1} speaks against this writer, while another speaks for "
        "them. They may be by different people.",
        _APART,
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
                "They may be by different people or of different forms.",
                _APART,
            )
    return None


def _edited_copy(match: SignatureMatch, part: PartScore) -> Caution | None:
    found = match.found
    cleaned = found.questioned.parts[part.index].cleaned
    copies = (same_points(cleaned.original, w.sample) for w in found.known.references.values())
    copy = next(filter(None, copies), None)
    if not copy and part.best.identity > COPY_LIKENESS:
        if pose := part.best.pose:
            cleaned = replace(cleaned, sample=pose.undo(cleaned.sample))
        known = (recording.cleaned for recording in found.known.recordings.values())
        copy = copied_line(cleaned, known)
    if not copy or copy_among_known(match.material):
        return None
    changes = f" It was {listed(copy.changes)}." if copy.changes else ""
    code, what = "copy", "repeats the very points of a known one, so it is a copy"
    if copy.noise is None:
        code = "too_close"
        what = "follows a known one more closely than a hand can, as a copy or tracing does"
    return Caution(
        code,
        f"The questioned signature {what}.{changes} The match says nothing about who put it on the "
        "document.",
    )


def _mirrored(match: SignatureMatch, part: PartScore) -> Caution | None:
    if not (part.best.pose and part.best.pose.mirrored):
        return None
    return Caution(
        "mirrored",
        "The mirror image of the questioned signature fits far better, and was used. One side was "
        "probably read upside down.",
        "Check which side that is, and flip it.",
    )


def _laboured(match: SignatureMatch, part: PartScore) -> Caution | None:
    best, same_device = part.best, match.found.devices.same

    def beyond(name: str) -> bool:
        most = np.max([known.value(name) for known in best.form.signatures])
        return bool(best.signature.value(name) > LABOURED * most)

    tremulous = same_device and (beyond("tremor") or beyond("wavering"))
    tremulous = tremulous and not unreliable(best.signature.cleaned.original)[NAMES.index("tremor")]
    signs = [
        word
        for word, seen in (("slower", beyond("writing_time")), ("more tremulous", tremulous))
        if seen
    ]
    if not signs or best.different:
        return None
    return Caution(
        "slow_or_tremulous",
        f"The questioned signature is markedly {' and '.join(signs)} than any of the known. That "
        "is common in simulation, tracing and disguise, and also comes with illness or age.",
    )


def _little_ink(match: SignatureMatch, part: PartScore) -> Caution | None:
    turning, seconds = part.best.signature.turning, part.best.signature.value("writing_time")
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
        f"{which} not fit the writer's others, and took no part.",
        "Check the source, then accept or exclude each such sample.",
    )


def _any_part(
    check: Callable[[SignatureMatch, PartScore], Caution | None],
) -> Check[SignatureMatch]:
    return lambda match: next(filter(None, (check(match, p) for p in match.found.parts)), None)


CHECKS: tuple[Check[SignatureMatch], ...] = (
    text_as_signature,
    _follows_outlier,
    _different_signature,
    _little_in_common,
    _straight_line,
    _opposed_pool,
    _few_references,
    *map(_any_part, (_edited_copy, _mirrored, _laboured, _little_ink, _outliers)),
    _mixed_pool,
    _uncovered_material,
)
