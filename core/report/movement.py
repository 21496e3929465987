"""One result's questioned writing beside the known: its ink, and its speed over time."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.charts import palette
from core.charts.colouring import ColourKey
from core.charts.curves import profile_plots
from core.charts.panel import Panel
from core.charts.sheet import Sheet
from core.charts.svg import Canvas
from core.evidence.ranges import copies_of
from core.evidence.variation import BAND_MEANING, natural_variation
from core.records import Examination, Look
from core.report import figures
from core.report.blocks import Figure
from core.report.content import Report, part_labels

MAP_COLOURS = palette.ramp(
    (palette.DIFFERENCE, palette.SPEAKS_AGAINST, "#C9C9C9", "#56BFA0", palette.SIMILARITY), 13
)
PARTS_MAPPED = 8


def shown_reference(report: Report, result: Examination) -> int | None:
    """The known sample that the examiner chose to show, or else the closest."""
    references, explanation = report.references(result), report.explanations.get(result.id)
    chosen = report.items[result.item.id].parts[0].shown_with
    preferred = (*chosen, explanation.closest_reference if explanation else None, *references)
    return next((sample for sample in preferred if sample in references), None)


def _facing(report: Report, result: Examination) -> list[Panel]:
    """The item's first part and, where there is one, what it is best seen beside."""
    items = [item for item in (result.item, result.other_item) if item]
    sides = [(part_labels(item)[0], report.questioned(item)[0]) for item in items]
    if (known := shown_reference(report, result)) is not None:
        sides.append((report.known_labels[known], report.references(result)[known]))
    # The result has judged the devices, so the two share a scale just where it let them.
    same = bool(result.comparison.same_device)
    return [
        Panel(label, writing.sample, colour=colour, questioned=first, device="" if same else label)
        for (label, writing), colour, first in zip(
            sides, (palette.QUESTIONED, palette.KNOWN), (True, False), strict=False
        )
    ]


def _mapped(report: Report, result: Examination) -> list[Panel]:
    """The item's parts, coloured by what each place adds to the score."""
    explanation = report.explanations.get(result.id)
    maps = [np.array(values) for values in (explanation.ink_map if explanation else ())]
    top = (float(np.quantile(np.abs(np.concatenate(maps)), 0.99)) if maps else 0) or 1
    parts = zip(part_labels(result.item), report.questioned(result.item), maps, strict=False)
    return [
        Panel(
            label,
            writing.sample,
            caption="what each part adds to the score",
            colour=palette.QUESTIONED,
            shares=0.5 + values / (2 * top),
            colours=MAP_COLOURS,
        )
        for label, writing, values in parts
    ][:PARTS_MAPPED]


def movement_figures(report: Report, result: Examination) -> list[Figure]:
    """Nothing where there is no second side to show."""
    sides = _facing(report, result)
    if not sides[1:]:
        return []
    first, second = (side.label for side in sides)
    timed = all(side.sample and side.sample.time is not None for side in sides)
    mapped = [replace(panel, device=sides[0].device) for panel in _mapped(report, result)]
    text = result.kind == "text"
    sheet = Sheet(
        [replace(panel, questioned=False) for panel in (*sides, *mapped)],
        Look(colour_by="speed" if timed else "ink"),
        keys=[ColourKey("Lowers the score", MAP_COLOURS, "raises it")] * bool(mapped),
        columns=None if text else 3,
        highest_writing=60 if text else 24,
    )
    caption = f"{first} beside {second}" + ", coloured by the speed of the pen" * timed + "."
    real = list(profile_plots(sides, ["speed"], figures.HALF_WIDTH)) if timed else []
    aligned, banded = _aligned(report, result, sides)
    words = [
        "First the speed in real time, where slower writing takes longer." * bool(real),
        f"In aligned time, {second} is stretched to match {first}, which hides any difference in "
        "duration." * bool(aligned),
        BAND_MEANING * banded,
        "Gaps are lifts.",
    ]
    drawn = figures.sheet_figures(sheet, caption)
    if plots := [*real, *aligned]:
        drawn.append(
            figures.as_figure(figures.in_two_columns(plots), " ".join(filter(None, words)))
        )
    return drawn


def _aligned(
    report: Report, result: Examination, sides: Sequence[Panel]
) -> tuple[list[Canvas], bool]:
    """The plots, and whether they show the band of the writer's variation."""
    known, questioned = shown_reference(report, result), report.questioned(result.item)[0]
    alike = copies_of(questioned, result.kind, report.references(result))
    explanation = report.explanations.get(result.id)
    if known is None or known not in alike or not explanation:
        return [], False
    found = natural_variation(
        questioned.sample,
        {sample: report.samples[sample] for sample in alike},
        same_device=bool(result.comparison.same_device),
        stored=explanation.counterparts_of(0),
    )
    if (speed := found.get("speed")) is None or known not in speed.known:
        return [], False
    labels = [side.label for side in sides]
    return [figures.variation_plot(questioned.sample, speed, known, labels)], speed.low is not None
