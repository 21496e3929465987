"""The section that sets out one result: ranking, figures, ratios, reasons and error rates."""

from typing import Any

import numpy as np

from core.evaluation.metrics import percent, rates_at
from core.evidence.ranges import Range, item_ranges
from core.evidence.scale import (
    ALTERNATIVE_TITLES,
    bounds_statement,
    finding_title,
    format_ratio,
    propositions,
)
from core.plurals import counted
from core.records import Examination
from core.report import figures, wording
from core.report.content import Report, names_writer, part_labels
from core.report.figures import Panel
from core.report.material import selection
from core.report.movement import side_by_side
from core.results import Explanation, Ratio, RocCurve

RANKED_SHOWN = 5
PARTS_MAPPED = 8


def comparison_section(report: Report, result: Examination) -> dict[str, Any]:
    comparison, explanation = result.comparison, report.explanations.get(result.id)
    outcome = finding_title(comparison, pair=result.mode == "pair")
    notes = wording.staleness(report, result)
    if result.id in report.snapshot.older_than_item:
        for label, part in zip(part_labels(result.item), result.item.parts, strict=True):
            notes.append(f"Compared of {label} at the time: {' '.join(selection(report, part))}")
    return {
        "title": wording.task(result, report.name(result.writer)),
        "facts": [
            ("Outcome", f"{outcome}. {comparison.grounds}"),
            ("How chosen", _choice(report, result)),
            ("Score", _score(result)),
            ("Devices", _devices(result)),
            ("Adjustments", comparison.adjustments),
            ("Cautions", [caution.message for caution in comparison.cautions]),
            ("Since then", notes),
        ],
        "ranking": [
            (
                str(place),
                report.name(candidate.writer),
                wording.score_text(candidate.score),
            )
            for place, candidate in enumerate(result.candidates[:RANKED_SHOWN], 1)
            if result.mode == "search"
        ],
        **side_by_side(report, result),
        "ratios": [_ratio(report, result, ratio) for ratio in comparison.ratios],
        "explanation": explanation and _explanation(report, result, explanation),
        "measurements": [_measurement(report, result, each) for each in _ranges(report, result)],
        "errors": [
            _errors(curve, comparison.score)
            for curve in result.roc_curves
            if comparison.score is not None and not result.other_item
        ],
    }


def _choice(report: Report, result: Examination) -> str:
    if result.other_item:
        return "The examiner chose the two items. No known writing was compared."
    count = report.snapshot.searches[result.item.id]
    runs = {1: "once", 2: "twice"}.get(count, f"{count:,} times")
    history = f"In this case or outside it, the item has been searched for or compared {runs}."
    if result.mode == "search":
        searched = f"By a search of {counted(result.writers_searched, 'writer')}."
        if result.writer and not names_writer(result):
            searched += " The figures below concern its leader, who is not put forward."
        return f"{searched} {history}"
    if wording.searched_first(report, result):
        return f"The examiner named the writer, after a search of the gallery. {history}"
    return f"The examiner named the writer, with no earlier search in this case. {history}"


def _score(result: Examination) -> str:
    comparison = result.comparison
    if comparison.score is None:
        return "None could be computed."
    basis = counted(len(comparison.references), "known sample")
    basis = "" if result.other_item else f", from {basis}"
    return f"{wording.score_text(comparison.score)}{basis}. A higher score means more alike."


def _devices(result: Examination) -> str:
    if (same := result.comparison.same_device) is None:
        return ""
    judge = "The software judged" if result.item.same_device is None else "The examiner stated"
    return f"{judge} that the two sides come from {'like' if same else 'different'} devices."


def _ratio(report: Report, result: Examination, ratio: Ratio) -> dict[str, Any]:
    first, second = propositions(ratio.alternative, wording.subject(report, result))
    weight = wording.weight(report, result, ratio)
    if result.comparison.copy_notice:
        weight = "Given for the record only: a copy matches, no matter who made it."
    elif wording.reported_ratio(result) is None:
        weight = "Given for the record only: the best of many strangers often looks good by chance."
    return {
        "title": ALTERNATIVE_TITLES[ratio.alternative],
        "value": format_ratio(ratio.log10_lr),
        "weight": weight,
        "facts": [
            ("Propositions", [first, second]),
            ("Bounds", bounds_statement(ratio)),
            ("Population", ratio.population),
        ],
    }


def _explanation(report: Report, result: Examination, explanation: Explanation) -> dict[str, Any]:
    base, score = wording.score_text(explanation.base), wording.score_text(explanation.score)
    meaning = explanation.base_meaning
    parts = zip(
        part_labels(result.item), report.questioned(result.item), explanation.ink_map, strict=False
    )
    mapped = [(label, w.sample, np.array(values)) for label, w, values in parts][:PARTS_MAPPED]
    top = figures.peak(*(np.abs(values) for *_, values in mapped)) if mapped else 1
    panels = [Panel(name, s, figures.MAP_COLOURS, 0.5 + v / (2 * top)) for name, s, v in mapped]
    key = figures.colour_key("speaks against", figures.MAP_COLOURS, "speaks for")
    return {
        # The sentences quote measurements of the known writing, so they need a named writer.
        "points": explanation.points if names_writer(result) else (),
        "bars": figures.contribution_bars(explanation),
        "caption": f"SHAP values, which add up to the step from a baseline of {base} to the score "
        f"of {score}. The baseline is {meaning[:1].lower()}{meaning[1:]}",
        "map": figures.ink_figure(panels, columns=2, tallest=110, key=key) if panels else None,
        "map-caption": f"The parts of {result.item.label} that speak for and against "
        f"{report.name(result.writer)}.",
    }


def _ranges(report: Report, result: Examination) -> list[Range]:
    if not (references := report.references(result)):
        return []
    explanation = report.explanations.get(result.id)
    return item_ranges(
        report.questioned(result.item),
        result.kind,
        references,
        same_device=bool(result.comparison.same_device),
        stored=explanation.measured if explanation else (),
    )


def _measurement(report: Report, result: Examination, found: Range) -> tuple[str, ...]:
    measurement, unit = found.measurement, report.samples[result.item.parts[0].sample].unit
    low, high = float(found.known.min()), float(found.known.max())
    in_unit = measurement.unit_in(unit)
    figure = [
        measurement.format(value, unit).removesuffix(in_unit).strip().replace("-", "−")
        for value in (found.typical, low, high)
    ]
    return (
        f"{measurement.label} ({in_unit})" if in_unit else measurement.label,
        figure[0],
        " to ".join(dict.fromkeys(figure[1:])),
        "" if found.within_known else "below" if found.typical < low else "above",
    )


def _errors(curve: RocCurve, score: float) -> dict[str, Any]:
    false_accept, true_accept = rates_at(curve, score)
    others = "Simulations" if curve.alternative == "simulation" else "Unrelated writers"
    return {
        "chart": figures.roc_chart(curve, score),
        "caption": f"ROC curve {ALTERNATIVE_TITLES[curve.alternative].lower()}; the dot marks this "
        f"score. {curve.source.rstrip('.')}.",
        "facts": [
            (f"{others} scoring at least as high", str(false_accept)),
            ("Genuine samples scoring at least as high", str(true_accept)),
            ("Equal error rate", percent(curve.equal_error_rate)),
            ("Writers tested", f"{curve.writers:,}"),
        ],
    }
