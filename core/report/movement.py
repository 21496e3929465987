"""One result's questioned writing beside the known: its ink, and its speed over time."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.charts import palette
from core.charts.colouring import INK_MAP_KEY, ink_map_shares
from core.charts.counterparts import most_alike
from core.charts.curves import profile_plots
from core.charts.panel import Panel
from core.charts.sheet import Sheet
from core.charts.svg import Canvas, stacked
from core.evidence.extent import Extent
from core.evidence.ranges import copies_of
from core.evidence.variation import BAND_MEANING, natural_variation
from core.records import Examination, Look
from core.report import figures
from core.report.blocks import FIGURE_WIDTH, Figure
from core.report.content import Report, part_labels

PARTS_MAPPED = 8


def _pairings(report: Report, result: Examination) -> list[tuple[int, int | None]]:
    """Positions of the item's parts, each with a known sample to show beside it.

    They are those that the examiner chose, or else the first part and what is most like it.
    """
    references, explanation = report.references(result), report.explanations.get(result.id)
    if not references:
        return [(0, None)]
    now = {part.sample: part.shown_with for part in report.items[result.item.id].parts}
    chosen: list[tuple[int, int | None]] = [
        (index, known)
        for index, part in enumerate(result.item.parts)
        for known in now.get(part.sample, ())
        if known in references
    ]
    closest = explanation.closest_reference if explanation else None
    first = report.questioned(result.item)[0]
    return chosen or [(0, most_alike(first, result.kind, references, closest))]


def _facing(report: Report, result: Examination, part: int, known: int | None) -> list[Panel]:
    """One part of the item beside a known sample, or beside the other item of a pair."""
    sides = [(part_labels(result.item)[part], _extents(report, result)[part])]
    if other := result.other_item:
        sides.append((part_labels(other)[0], Extent.of(None, report.questioned(other)[0])))
    elif known is not None:
        extent = Extent.of(result.comparison, report.references(result)[known], sample=known)
        sides.append((report.known_labels[known], extent))
    # The result has judged the devices, so the two share a scale just where it let them.
    same = bool(result.comparison.same_device)
    return [
        Panel(
            label,
            extent.given.sample,
            caption="mirrored, as it was compared" * extent.mirrored,
            colour=colour,
            questioned=first,
            device="" if same else label,
            left_out=~extent.flags,
        )
        for (label, extent), colour, first in zip(
            sides, (palette.QUESTIONED, palette.KNOWN), (True, False), strict=False
        )
    ]


def _extents(report: Report, result: Examination) -> list[Extent]:
    comparison = None if result.other_item else result.comparison
    parts = enumerate(report.questioned(result.item))
    return [Extent.of(comparison, writing, part=index) for index, writing in parts]


def _mapped(report: Report, result: Examination) -> list[Panel]:
    """The item's parts, coloured by what each place adds to the score."""
    explanation = report.explanations.get(result.id)
    maps = [np.array(values) for values in (explanation.ink_map if explanation else ())]
    parts = zip(part_labels(result.item), _extents(report, result), maps, strict=False)
    return [
        Panel(
            label,
            extent.given.sample,
            left_out=~extent.flags,
            caption="what each part adds to the score",
            colour=palette.QUESTIONED,
            shares=ink_map_shares(values, np.concatenate(maps)),
            colours=INK_MAP_KEY.colours,
        )
        for label, extent, values in parts
    ][:PARTS_MAPPED]


def movement_figures(report: Report, result: Examination) -> list[Figure]:
    """Nothing where there is no second side to show."""
    return [
        figure
        for number, (part, known) in enumerate(_pairings(report, result))
        for figure in _figures(report, result, part, known, with_map=number == 0)
    ]


def _figures(
    report: Report, result: Examination, part: int, known: int | None, *, with_map: bool
) -> list[Figure]:
    sides = _facing(report, result, part, known)
    if not sides[1:]:
        return []
    first, second = (side.label for side in sides)
    timed = all(side.sample and side.sample.time is not None for side in sides)
    mapped = [
        replace(panel, device=sides[0].device) for panel in _mapped(report, result) if with_map
    ]
    text = result.kind == "text"
    sheet = Sheet(
        [replace(panel, questioned=False) for panel in (*sides, *mapped)],
        Look(colour_by="speed" if timed else "ink"),
        keys=[INK_MAP_KEY] * bool(mapped),
        columns=None if text else 3,
        highest_writing=60 if text else 24,
    )
    caption = f"{first} beside {second}" + ", coloured by the speed of the pen" * timed + "."
    aligned, banded = _aligned(report, result, part, known, sides)
    width = figures.HALF_WIDTH if aligned else FIGURE_WIDTH
    real = list(profile_plots(sides, ["speed"], width)) if timed else []
    words = [
        f"The speed of {first} and {second} in real time." * bool(real),
        f"In aligned time, {second} is stretched to match {first}, which hides any difference in "
        "duration." * bool(aligned),
        BAND_MEANING * banded,
        "Gaps are lifts.",
    ]
    drawn = figures.sheet_figures(sheet, caption)
    if plots := [*real, *aligned]:
        together = figures.in_two_columns(plots) if aligned else stacked(plots)
        drawn.append(figures.as_figure(together, " ".join(filter(None, words))))
    return drawn


def _aligned(
    report: Report, result: Examination, part: int, known: int | None, sides: Sequence[Panel]
) -> tuple[list[Canvas], bool]:
    """The plots, and whether they show the band of the writer's variation."""
    parts, references = report.compared(result)
    questioned = parts[part]
    alike = copies_of(questioned, result.kind, references)
    explanation = report.explanations.get(result.id)
    if known is None or known not in alike or not explanation:
        return [], False
    found = natural_variation(
        questioned.sample,
        {sample: writing.sample for sample, writing in alike.items()},
        same_device=bool(result.comparison.same_device),
        stored=explanation.counterparts_of(part),
    )
    if (speed := found.get("speed")) is None or known not in speed.known:
        return [], False
    labels = [side.label for side in sides]
    return [figures.variation_plot(questioned.sample, speed, known, labels)], speed.low is not None
