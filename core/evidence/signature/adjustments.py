"""What was done to make two signatures comparable, in sentences for the result."""

from collections.abc import Iterator

import numpy as np

from core.matching.signature.cleaning import Cleaned
from core.matching.signature.scoring import FormScore, PartScore, WriterScore
from core.plurals import counted


def adjustments(found: WriterScore) -> tuple[str, ...]:
    """One sentence for each thing that was left out, turned, mirrored or thinned."""
    several = len(found.questioned.item.parts) > 1
    notes = [
        f"Questioned signature {index + 1} was left out: it {why}."
        for index, why in found.questioned.obstacles.items()
    ]
    notes += (
        f"Questioned signature {index + 1} was left out: it differs in name or form from the known."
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


def _adjustments(part: PartScore, subject: str) -> Iterator[str]:
    best = part.best
    if len(part.sorting.forms) > 1:
        yield (
            f"The known signatures fall into {len(part.sorting.forms)} forms. {subject} was "
            f"compared with the nearest form, which holds {len(best.form.ids)} of them."
        )
    yield from _left_out(best, subject)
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
        scale = best.signature.size / best.form.size
        yield (
            f"{subject} is {scale:.2g} times the size of the known ones. Size was left out, since "
            "another scale or signing space would explain that."
        )


def _left_out(best: FormScore, subject: str) -> Iterator[str]:
    cleaned, known = best.signature.cleaned, [k.cleaned for k in best.form.signatures]
    if len(marks := cleaned.left_out.get("mark", ())):
        apart = (np.diff(marks) > 1) | (np.diff(cleaned.original.stroke[marks]) > 0)
        count = int(apart.sum()) + 1
        which = (
            "a dot or stray mark, which was"
            if count == 1
            else f"{count} dots or stray marks, which were"
        )
        yield f"{subject} has {which} left out."
    if seconds := _rested(cleaned):
        yield f"{subject} has a pen at rest for {seconds:.1f} s in all, which was left out."
    if "unmatched" in cleaned.left_out:
        yield (
            f"{subject} holds writing that the known signatures lack, such as a second attempt. "
            f"Only {_stretch(cleaned)} of it was compared."
        )
    if best.share < 1:
        yield (
            f"{subject} matches only a part of the known signatures, and was compared with "
            f"{_stretch(known[0], best.share)} of each. A part counts for less than the whole."
        )
    if count := sum("mark" in k.left_out or bool(_rested(k)) for k in known):
        of = counted(count, "known signature")
        yield f"Dots, stray marks or a resting pen were left out of {of}."


def _rested(cleaned: Cleaned) -> float:
    """Seconds, to a tenth."""
    time, points = cleaned.original.time, cleaned.left_out.get("rest")
    if time is None or points is None:
        return 0.0
    return round(float((time[points] - time[points - 1]).sum()), 1)


def _stretch(cleaned: Cleaned, share: float | None = None) -> str:
    """Such as "the first 60%"."""
    kept, dropped = cleaned.points, cleaned.left_out.get("unmatched", cleaned.points[:0])
    amount = f"{share or len(kept) / (len(kept) + len(dropped)):.0%}"
    if len(dropped) and (dropped > kept[-1]).all():
        return f"the first {amount}"
    return f"the last {amount}" if len(dropped) and (dropped < kept[0]).all() else amount
