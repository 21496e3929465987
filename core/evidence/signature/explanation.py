"""Why a score is what it is: SHAP values, a map on the ink, and plain sentences."""

from collections.abc import Sequence

import numpy as np

from core.evidence.explanation import contributions, shap_values
from core.evidence.ranges import unreliable
from core.evidence.signature.headings import LABELS, MEANINGS
from core.features.measurements import MEASUREMENTS, NAMES, measure
from core.ink.sample import Flags, Floats
from core.matching.signature.differences import SUMMARIES
from core.matching.signature.parameters import LEAST_DIFFERENCE
from core.matching.signature.residuals import COMPARED
from core.matching.signature.scoring import FormScore, WriterScore
from core.matching.signature.terms import ALIGNED_TERMS, DIFFERENT_FORM, TERMS, Term, usable
from core.results import Contribution, Explanation

BASE_MEANING = "The score of a signature midway between a typical genuine one and a simulation."
POINTS = 6
_MAP_BLOCKS = 3
_SAME_FIGURE = 0.1


def explain(found: WriterScore) -> Explanation:
    """The SHAP values by heading, which add up to the score, with the map and the sentences."""
    bases, values = zip(*(_attribute(part.best) for part in found.parts), strict=True)
    ranked = _headings([part.best for part in found.parts], np.mean(values, axis=0))
    maps = {p.index: _ink_map(p.best, v) for p, v in zip(found.parts, values, strict=True)}
    # The sentences speak of one signature: the one whose score is nearest the pool's.
    central = int(np.argmin([abs(part.best.score - found.score) for part in found.parts]))
    part, parts = found.parts[central], found.questioned.item.parts
    prefix = f"Signature {part.index + 1}. " if len(parts) > 1 else ""
    distances = part.best.differences.size.sum(axis=(1, 2))
    return Explanation(
        score=found.score,
        base=float(np.mean(bases)),
        base_meaning=BASE_MEANING,
        contributions=ranked,
        points=tuple(prefix + point for point in _points(part.best, values[central])),
        ink_map=tuple(
            tuple(maps.get(index, np.zeros(len(writing.sample))).tolist())
            for index, writing in enumerate(parts)
        ),
        closest_reference=part.best.form.ids[int(np.argmin(distances))],
    )


def importance(form_scores: Sequence[FormScore]) -> tuple[Contribution, ...]:
    """The mean absolute SHAP value of each heading over these scores."""
    if not form_scores:
        return ()
    return _headings(
        form_scores, np.array([_attribute(form_score)[1] for form_score in form_scores])
    )


def _attribute(form_score: FormScore) -> tuple[float, Floats]:
    weights = form_score.weights
    intercept = weights.base - float(weights.weight @ weights.neutral)
    return shap_values(weights.weight, intercept, form_score.terms, weights.neutral)


def _headings(form_scores: Sequence[FormScore], values: Floats) -> tuple[Contribution, ...]:
    counted = np.flatnonzero(np.any([usable(w.channels) for w in form_scores], axis=0))
    return contributions([LABELS[index] for index in counted], values[..., counted], MEANINGS)


def _local_values(best: FormScore, values: Floats) -> Floats:
    """(block, function): the aligned terms' values, spread over the signature to first order.

    The mean over the blocks is the function's SHAP value. That of the whole form goes with x.
    """
    shape = (2, len(SUMMARIES), len(COMPARED))
    weight = best.weights.weight[:ALIGNED_TERMS].reshape(shape).sum(axis=0)
    sizes = best.differences.size.mean(axis=0)
    local = np.array([sizes, best.differences.excursions(), sizes]) + LEAST_DIFFERENCE
    excess = local / local.mean(axis=1, keepdims=True) - 1
    overall = values[:ALIGNED_TERMS].reshape(shape).sum(axis=(0, 1))
    overall[COMPARED.index("x")] += values[DIFFERENT_FORM]
    return overall + (weight[:, None] * excess).sum(axis=0)


def _smooth(blocks: Floats) -> Floats:
    padded = np.pad(blocks, _MAP_BLOCKS // 2, "edge")
    return np.convolve(padded, np.full(_MAP_BLOCKS, 1 / _MAP_BLOCKS), "valid")


def _ink_map(best: FormScore, values: Floats) -> Floats:
    """What the aligned terms would add to the score if the whole were like each point."""
    cleaned = best.signature.cleaned
    blocks = _smooth(_local_values(best, values).sum(axis=1))
    points, first_step = np.unique(cleaned.points[best.signature.series.points], return_index=True)
    progress = np.interp(range(len(cleaned.original)), points, first_step / max(first_step[-1], 1))
    middles = (np.arange(len(blocks)) + 0.5) / len(blocks)
    shown = np.interp(progress, middles, blocks) * cleaned.original.contact
    for left_out in cleaned.left_out.values():
        shown[left_out] = 0
    return shown


def _points(best: FormScore, values: Floats) -> list[str]:
    """Half from what was aligned and half from what was measured, the weightiest first."""
    ranked = [heading for heading in _headings([best], values) if heading.value]
    aligned = [c for c in ranked if c.label in LABELS[:ALIGNED_TERMS]]
    sides = (best.signature, *best.form.signatures)
    unsound = np.any([unreliable(side.cleaned.original) for side in sides], axis=0)
    cited = {c: _measurement_of(c, values, unsound) for c in ranked if c not in aligned}
    measured = [(c, at) for c, at in cited.items() if at is not None][: POINTS // 2]
    points = {c: _aligned_point(best, values, c) for c in aligned[: POINTS // 2]}
    points |= {c: _measured_point(best, c, at) for c, at in measured}
    return [points[c] for c in ranked if c in points]


def _verdict(heading: Contribution) -> str:
    return f"{heading.label}, {'for' if heading.value > 0 else 'against'} the writer"


def _measurement_of(heading: Contribution, values: Floats, unsound: Flags) -> int | None:
    """The place in `MEASUREMENTS` of the sound one that weighs most, the heading's way."""
    weights = {
        NAMES.index(TERMS[index].source): values[index] * heading.value
        for index in np.argsort(values * heading.value)
        if LABELS[index] == heading.label
    }
    sound = [at for at, weight in weights.items() if weight > 0 and not unsound[at]]
    return max(sound, key=weights.__getitem__, default=None)


def _measured_point(best: FormScore, heading: Contribution, at: int) -> str:
    measurement, sides = (
        MEASUREMENTS[at],
        [s.cleaned for s in (best.signature, *best.form.signatures)],
    )
    label, unit = measurement.label.lower(), sides[0].sample.unit
    # Figures are those of the table of measurements, which is of the samples as they were recorded.
    compared, (value, *known) = (
        [c.values[at] for c in sides],
        [measure(c.original)[at] for c in sides],
    )
    if not np.allclose(compared, [value, *known], rtol=_SAME_FIGURE):
        way = (
            "near"
            if heading.value > 0
            else "above"
            if compared[0] > np.nanmean(compared[1:])
            else "below"
        )
        return f"{_verdict(heading)}: in what was compared, {label} lies {way} that of the known."
    low, high = (measurement.format(value, unit) for value in (min(known), max(known)))
    if low != high:
        low = low.removesuffix(measurement.unit_in(unit)).rstrip()
    span = low if low == high else f"{low} to {high}"
    have = "signature has" if len(known) == 1 else "signatures have"
    figure = measurement.format(value, unit)
    return f"{_verdict(heading)}: {label} is {figure}; the known {have} {span}."


def _aligned_point(best: FormScore, values: Floats, heading: Contribution) -> str:
    functions = [f for f, label in enumerate(LABELS[: len(COMPARED)]) if label == heading.label]
    local = _smooth(_local_values(best, values)[:, functions].sum(axis=1))
    block = int(np.argmax(local * heading.value))
    step = int((block + 0.5) / len(local) * len(best.signature.series))
    cleaned = best.signature.cleaned
    sample, point = cleaned.original, cleaned.points[best.signature.series.points[step]]
    when = "" if sample.time is None else f", at {sample.time[point]:.1f}\N{NO-BREAK SPACE}s"
    extreme = "closest" if heading.value > 0 else "furthest"
    return (
        f"{_verdict(heading)}: {_how_far(best, functions, heading)}. "
        f"It is {extreme} in stroke {sample.stroke[point] + 1}{when}."
    )


def _how_far(best: FormScore, functions: list[int], heading: Contribution) -> str:
    """Even a genuine signature lies further from the known than they do from each other."""
    own = [TERMS.index(Term(COMPARED[function], "own distance")) for function in functions]
    times, borderline = (
        round(float(np.exp(terms[own].mean())), 1) for terms in (best.terms, best.weights.neutral)
    )
    if len(best.form.ids) > 1 and (borderline - times) * heading.value > 0:
        return (
            f"it differs from the known signatures {times:.1f} times as much as they do from each "
            f"other, where {borderline:.1f} is borderline"
        )
    closely = "more" if heading.value > 0 else "less"
    return f"it follows the known writing {closely} closely than a borderline signature would"
