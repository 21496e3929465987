"""The questioned writing beside the known: its ink coloured by speed, and its profiles."""

from collections.abc import Sequence
from dataclasses import replace

from core.evidence.ranges import copies_of
from core.evidence.variation import BAND_MEANING, known_scale, natural_variation
from core.features.profiles import profiles
from core.plurals import listed
from core.records import Examination
from core.report import figures, palette
from core.report.content import Report, part_labels
from core.report.figures import Figure, Panel


def _shown_reference(report: Report, result: Examination) -> int | None:
    """The closest known sample, where the explanation names one."""
    references, explanation = report.references(result), report.explanations.get(result.id)
    if explanation and explanation.closest_reference in references:
        return explanation.closest_reference
    return next(iter(references), None)


def facing(report: Report, result: Examination) -> list[Panel]:
    """The item's first part and, where there is one, what it is best seen beside."""
    items = [item for item in (result.item, result.other_item) if item]
    sides = [(part_labels(item)[0], report.questioned(item)[0].sample) for item in items]
    if (known := _shown_reference(report, result)) is not None:
        sides.append((report.known_labels[known], report.samples[known]))
    colours = (palette.QUESTIONED, palette.KNOWN)
    return [Panel(*side, [colour]) for side, colour in zip(sides, colours, strict=False)]


def side_by_side(report: Report, result: Examination) -> dict[str, Figure | None]:
    sides = facing(report, result)
    named = " beside ".join(side.label for side in sides)
    speeds = [speed for side in sides if (speed := profiles(side.sample).get("speed"))]
    if len(speeds) < len(sides):
        ink = {"figure": figures.ink_figure(sides, columns=2, tallest=105), "caption": f"{named}."}
        return {"ink": ink if sides[1:] else None, "profiles": None}
    same_device = bool(result.comparison.same_device)
    scaled = [
        speed.values * known_scale(sides[0].sample, side.sample, same_device=same_device)
        for side, speed in zip(sides, speeds, strict=True)
    ]
    top = figures.peak(*scaled)
    coloured = [
        replace(side, colours=figures.SPEED_COLOURS, shares=values / top)
        for side, values in zip(sides, scaled, strict=True)
    ]
    key = figures.colour_key("slow", figures.SPEED_COLOURS, "fast")
    return {
        "ink": {
            "figure": figures.ink_figure(coloured, columns=2, tallest=105, key=key),
            "caption": f"{named}, coloured by the speed of the pen and scaled to the frame.",
        },
        "profiles": _aligned(report, result, sides)
        or {
            "charts": [
                figures.profile_chart(side.sample, speed, side.colours[0])
                for side, speed in zip(sides, speeds, strict=True)
            ],
            "legend": _legend(sides),
            "caption": "The speed of the pen. Gaps are lifts.",
        },
    }


def _legend(sides: Sequence[Panel]) -> list[tuple[str, str]]:
    return [(side.label, side.colours[0]) for side in sides]


def _aligned(report: Report, result: Examination, sides: Sequence[Panel]) -> Figure | None:
    known = _shown_reference(report, result)
    alike = copies_of(report.questioned(result.item)[0], result.kind, report.references(result))
    if known is None or known not in alike:
        return None
    questioned, references = sides[0].sample, {sample: report.samples[sample] for sample in alike}
    explanation = report.explanations.get(result.id)
    found = natural_variation(
        questioned,
        references,
        same_device=bool(result.comparison.same_device),
        stored=explanation.counterparts_of(0) if explanation else None,
    )
    shown = [found[n] for n in ("speed", "pressure") if n in found and known in found[n].known]
    banded = any(variation.low is not None for variation in shown)
    what = listed([variation.questioned.label.lower() for variation in shown])
    return {
        "charts": [figures.variation_chart(questioned, variation, known) for variation in shown],
        "legend": _legend(sides) + [("the writer's variation", palette.KNOWN_BAND)] * banded,
        "caption": f"The {what} of {sides[0].label}, with {sides[1].label} aligned to it. "
        f"Gaps are lifts. {BAND_MEANING * banded}",
    }
