"""Which points took no part in a comparison, so that they can be shown."""

from collections.abc import Iterator

import numpy as np

from core.matching.signature.cleaning import Cleaned, Reason
from core.matching.signature.scoring import WriterScore
from core.results import Omitted

_REASONS: dict[Reason, str] = {
    "mark": "A dot or stray mark",
    "rest": "A resting pen",
    "unmatched": "No counterpart on the other side",
}


def omissions(found: WriterScore) -> tuple[Omitted, ...]:
    """Of each questioned signature, and of the known ones as they met the first of those."""
    known = {
        key: signature.cleaned
        for part in found.parts[::-1]
        for key, signature in zip(part.best.form.ids, part.best.form.signatures, strict=True)
    }
    return (
        *(o for p in found.parts for o in _omitted(p.best.signature.cleaned, p.index, None)),
        *(o for key in sorted(known) for o in _omitted(known[key], None, key)),
    )


def _omitted(cleaned: Cleaned, part: int | None, sample: int | None) -> Iterator[Omitted]:
    for reason, points in cleaned.left_out.items():
        runs = np.split(points, np.flatnonzero(np.diff(points) > 1) + 1)
        bounds = tuple((int(run[0]), int(run[-1]) + 1) for run in runs)
        yield Omitted(
            reason=_REASONS[reason], runs=bounds, part=part, sample=sample, at_rest=reason == "rest"
        )
