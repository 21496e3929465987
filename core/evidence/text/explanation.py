"""Why a text scores as it does against one writer: by term, by stroke and in words."""

from collections.abc import Sequence

import numpy as np

from core.evidence.explanation import contributions, shap_values
from core.evidence.text.references import Weighing
from core.features.measurements import MEASUREMENTS, Measurement
from core.features.quantities import circular_difference
from core.ink.details import Writing
from core.ink.gallery import Item
from core.ink.sample import Floats
from core.matching.text import traits
from core.matching.text.ink_map import ink_map
from core.matching.text.model import StyleModel
from core.matching.text.question import Question
from core.matching.text.roster import Standard
from core.matching.text.streams import STREAMS
from core.matching.text.terms import ALIGNMENT, LABELS, MEANINGS, PANEL_TERMS, TERMS
from core.results import Contribution, Explanation

BASE_MEANING = "A typical other writer of the gallery, who scores 0 by definition."

_PATTERNS_TOLD = 2
_MEASUREMENTS_TOLD = 4
_MOST_MEASURED = 60
_BY_LABEL = {measurement.label: index for index, measurement in enumerate(MEASUREMENTS)}


def explain(
    model: StyleModel,
    standard: Standard,
    item: Item,
    question: Question,
    known: dict[int, Writing],
    known_codes: Floats,
    weighing: Weighing,
) -> Explanation:
    yardstick = standard.yardstick
    weights = yardstick.weights(weighing.terms)[0]
    terms = yardstick.means + yardstick.centred(weighing.terms)[0]
    base, values = shap_values(weights, -weights @ yardstick.means, terms, yardstick.means)
    columns = np.flatnonzero(yardstick.used)[weights > 0]
    found = contributions([LABELS[column] for column in columns], values[weights > 0], MEANINGS)

    worth, added = np.zeros(TERMS), np.zeros(TERMS)
    worth[yardstick.used], added[yardstick.used] = weights, values
    samples = [part.sample for part in item.parts]
    painted = ink_map(model, samples, question.hand.codes[0], weighing.panel, worth, added)
    texts = {wording.text for wording in question.wordings} if worth[PANEL_TERMS:].any() else set()
    return Explanation(
        score=weighing.score,
        base=round(base, 12) + 0.0,
        base_meaning=BASE_MEANING,
        contributions=found,
        points=_points(found, *_like_for_like(item.parts, list(known.values()), texts)),
        ink_map=tuple(tuple(part.tolist()) for part in painted),
        closest_reference=_closest(model, standard, question, known, known_codes, texts),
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
    found: Sequence[Contribution], parts: Sequence[Writing], known: Sequence[Writing]
) -> tuple[str, ...]:
    patterns = [entry for entry in found if entry.label not in _BY_LABEL]
    sentences = [_pattern_sentence(entry) for entry in patterns[:_PATTERNS_TOLD]]
    questioned, usual = (np.stack([traits.measured(w.sample) for w in s]) for s in (parts, known))
    in_unit = np.array([writing.sample.unit == parts[0].sample.unit for writing in known])
    measured = []
    for entry in found:
        if (column := _BY_LABEL.get(entry.label)) is not None:
            measurement = MEASUREMENTS[column]
            own = usual[in_unit | (not measurement.depends_on_unit), column]
            asked, own = (values[np.isfinite(values)] for values in (questioned[:, column], own))
            if len(asked) and len(own):
                measured.append(_measurement_sentence(entry, measurement, asked, own, parts[0]))
    return (*sentences, *measured[:_MEASUREMENTS_TOLD])


def _pattern_sentence(entry: Contribution) -> str:
    more, effect = ("more", "adds") if entry.value > 0 else ("less", "takes off")
    if entry.label == LABELS[ALIGNMENT]:
        lead = f"It follows this writer's copies of the text {more} closely than other writers'"
    else:
        lead = f"In {entry.label.lower()} it is {more} like this writer than like a typical other"
    return f"{lead}, which {effect} {abs(entry.value):.1f} points."


def _measurement_sentence(
    entry: Contribution, measurement: Measurement, questioned: Floats, known: Floats, part: Writing
) -> str:
    if measurement.circular:
        questioned, known = (
            known[0] + circular_difference(v, known[0]) for v in (questioned, known)
        )

    def shown(value: float) -> str:
        return measurement.format(value % 360 if measurement.circular else value, part.sample.unit)

    low, high = shown(known.min()), shown(known.max())
    usual = low if low == high else f"{low.split()[0]} to {high}"
    side = "for" if entry.value > 0 else "against"
    return (
        f"{measurement.label} is {shown(float(np.median(questioned)))}; the known writing has "
        f"{usual}. Beside other writers, that speaks {side} this one."
    )


def _closest(
    model: StyleModel,
    standard: Standard,
    question: Question,
    known: dict[int, Writing],
    codes: Floats,
    texts: set[str],
) -> int:
    """The known sample most like it, among the copies of the same text if there are any."""
    likeness = np.array([len(STREAMS) * 10.0 * (w.details.text in texts) for w in known.values()])
    for stream, block in model.blocks.items():
        towards = question.hand.codes[0, block] - standard.centre[block]
        own = codes[:, block] - standard.centre[block]
        lengths = np.linalg.norm(own, axis=1) * np.linalg.norm(towards) + 1e-9
        likeness += stream.weight * np.nan_to_num(own @ towards / lengths)
    return list(known)[int(likeness.argmax())]
