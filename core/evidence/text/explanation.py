"""Why a text scores as it does against one writer: by term, by stroke and in words."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.evidence.explanation import contributions, shap_values
from core.evidence.ranges import unreliable
from core.evidence.text.match import TextMatch
from core.features.measurements import MEASUREMENTS, Measurement
from core.features.quantities import circular_difference
from core.ink.details import Writing
from core.ink.sample import Floats
from core.matching.text import traits
from core.matching.text.cohort import Cohort
from core.matching.text.ink_map import ink_map
from core.matching.text.streams import STREAMS
from core.matching.text.terms import ALIGNMENT, LABELS, MEANINGS, SAME_TEXT, TERMS, Comparator
from core.results import Contribution, Explanation

_BESIDE_LIKE = (
    "A typical other writer with the same script and kind of device, who scores 0 by definition."
)
_BESIDE_UNLIKE = (
    "A typical other writer of the gallery, who scores 0 by definition. Most used another script "
    "or kind of device, so part of every likeness here may be that of the device or the script."
)
_ALONE = "The score is a plain likeness, which says nothing of how unusual that likeness is."

_PATTERNS_TOLD = 2
_MEASUREMENTS_TOLD = 4
_MOST_MEASURED = 60
_BY_LABEL = {measurement.label: index for index, measurement in enumerate(MEASUREMENTS)}


def explain(match: TextMatch) -> Explanation:
    """Each term's SHAP value against a typical other writer, and a map of them on the ink.

    With no other writer there is neither, and the sentences only set the two sides side by side.
    """
    others, parts, norm = match.others, match.item.parts, match.others.statistics.norm
    weights = norm.weights(match.terms)[0]
    terms = norm.means + norm.centred(match.terms)[0]
    base, values = shap_values(weights, -weights @ norm.means, terms, norm.means)
    columns = np.flatnonzero(norm.used)[weights > 0]
    found = contributions([LABELS[column] for column in columns], values[weights > 0], MEANINGS)
    worth, added = np.zeros(TERMS), np.zeros(TERMS)
    worth[norm.used], added[norm.used] = weights, values

    alone, question = match.alone(), match.question
    texts = {wording.text for wording in question.wordings} if worth[SAME_TEXT].any() else set()
    sides = _like_for_like(parts, list(match.material.used.values()), texts)
    alike = 2 * others.recorded_alike > others.other_writers
    plain = Explanation(
        score=match.score,
        base=match.score,
        base_meaning=_ALONE,
        contributions=(),
        points=_points(found, *sides, beside_others=alike),
        closest_reference=_closest(match, alone, texts),
    )
    if not others.other_writers:
        return plain
    style = alone.style_of(others.statistics.rare_texts(question))
    painted = ink_map([part.sample for part in parts], question.template, style, worth, added)
    return replace(
        plain,
        base=round(base, 12) + 0.0,
        base_meaning=_BESIDE_LIKE if alike else _BESIDE_UNLIKE,
        contributions=found,
        ink_map=tuple(tuple(part.tolist()) for part in painted),
    )


def _like_for_like(
    parts: Sequence[Writing], known: Sequence[Writing], texts: set[str]
) -> tuple[Sequence[Writing], Sequence[Writing]]:
    """The writing to quote figures from: of the same text on both sides, where that counted."""
    both = texts & {writing.details.text for writing in known}
    if both:
        parts, known = ([w for w in side if w.details.text in both] for side in (parts, known))
    return parts[:_MOST_MEASURED], known[-_MOST_MEASURED:]


def _points(
    found: Sequence[Contribution],
    parts: Sequence[Writing],
    known: Sequence[Writing],
    *,
    beside_others: bool,
) -> tuple[str, ...]:
    patterns = [entry for entry in found if beside_others and entry.label not in _BY_LABEL]
    sentences = [_pattern_sentence(entry) for entry in patterns[:_PATTERNS_TOLD]]
    questioned, usual = (
        np.stack([np.where(unreliable(w.sample), np.nan, traits.measured(w.sample)) for w in side])
        for side in (parts, known)
    )
    in_unit = np.array([writing.sample.unit == parts[0].sample.unit for writing in known])
    measured = []
    for entry in found:
        if (column := _BY_LABEL.get(entry.label)) is not None:
            measurement = MEASUREMENTS[column]
            own = usual[in_unit | (not measurement.depends_on_unit), column]
            asked, own = (values[np.isfinite(values)] for values in (questioned[:, column], own))
            if len(asked) and len(own):
                side = "for" if entry.value > 0 else "against"
                weighed = f" Beside other writers, that speaks {side} this one." * beside_others
                measured.append(_measurement_sentence(measurement, asked, own, parts[0]) + weighed)
    return (*sentences, *measured[:_MEASUREMENTS_TOLD])


def _pattern_sentence(entry: Contribution) -> str:
    more, effect = ("more", "adds") if entry.value > 0 else ("less", "takes off")
    if entry.label == LABELS[ALIGNMENT]:
        lead = f"It follows this writer's copies of the text {more} closely than other writers'"
    else:
        lead = f"In {entry.label.lower()} it is {more} like this writer than like a typical other"
    return f"{lead}, which {effect} {abs(entry.value):.1f} points."


def _measurement_sentence(
    measurement: Measurement, questioned: Floats, known: Floats, part: Writing
) -> str:
    if measurement.circular:
        questioned, known = (
            known[0] + circular_difference(v, known[0]) for v in (questioned, known)
        )

    def shown(value: float) -> str:
        return measurement.format(value % 360 if measurement.circular else value, part.sample.unit)

    low, high = shown(known.min()), shown(known.max())
    usual = low if low == high else f"{low.split()[0]} to {high}"
    return (
        f"{measurement.label} is {shown(float(np.median(questioned)))}; the known writing has "
        f"{usual}."
    )


def _closest(match: TextMatch, alone: Cohort, texts: set[str]) -> int:
    """The known sample most like it, among the copies of the same text if there are any."""
    rows, used = alone.rows, match.material.used
    each = alone.known.merged(rows, np.arange(len(rows)))
    folds, centres = np.full(len(rows), match.others.fold), match.others.statistics.centres
    comparator = Comparator(alone.variation, each, folds, same_text=True, centres=centres)
    cosines = np.nan_to_num(comparator.cosines([match.question.template])[0])
    likeness = cosines @ [stream.weight for stream in STREAMS]
    copies = [writing.details.text in texts for writing in used.values()]
    return list(used)[int(np.lexsort((likeness, copies))[-1])]
