"""What was done to make two signatures comparable, in sentences for the result."""

from collections.abc import Iterator

from core.matching.signature.scoring import PartScore, WriterScore


def adjustments(found: WriterScore) -> tuple[str, ...]:
    """One sentence for each signature that was left out, turned, mirrored or thinned."""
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


def _adjustments(part: PartScore, subject: str) -> Iterator[str]:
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
