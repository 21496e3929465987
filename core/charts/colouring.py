"""Colouring all the ink of a sheet by speed, pressure or time, on one scale."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.charts import palette
from core.charts.panel import Panel
from core.ink.sample import Floats
from core.records import ColourBy

COLOURS = palette.ramp(palette.VIRIDIS, 20)
TOP_QUANTILE = 0.98
"""The scale ends here, so that a few stray values do not stretch it."""


@dataclass(frozen=True)
class ColourKey:
    """A strip of colours with the words at its two ends."""

    low: str
    colours: Sequence[str]
    high: str


INK_MAP_KEY = ColourKey(
    "Lowers the score",
    palette.ramp(
        (palette.DIFFERENCE, palette.SPEAKS_AGAINST, "#C9C9C9", "#56BFA0", palette.SIMILARITY), 13
    ),
    "raises it",
)


def ink_map_shares(values: Floats, whole_map: Floats) -> Floats:
    """Of `INK_MAP_KEY`'s scale, which reaches as far as the strongest part of the whole map."""
    return 0.5 + values / (2 * float(np.quantile(abs(whole_map), TOP_QUANTILE)) or 1)


def values_of(panel: Panel, name: str) -> tuple[Floats, str] | None:
    """A value for each point, and its unit, or None where the recording lacks it.

    Time runs from the start of the panel's stretch, and x and y from its lower left corner.
    """
    sample = panel.sample
    if sample is None:
        return None
    if name == "time":
        start = int((panel.in_stretch & sample.contact).argmax())
        return None if sample.time is None else (sample.time - sample.time[start], "s")
    if name in ("x", "y"):
        values = np.where(sample.contact, getattr(sample, name), np.nan)
        return values - np.nanmin(values[panel.in_stretch]), panel.unit
    profile = panel.profiles.get(name)
    return (profile.values, profile.unit) if profile else None


def basis_of(panel: Panel, name: str) -> object:
    """Equal for panels whose values can stand on one scale."""
    return {"time": "s", "pressure": panel.source}.get(name, panel.length_basis)


def colour(
    panels: Sequence[Panel], colour_by: ColourBy
) -> tuple[dict[Panel, Floats], list[ColourKey]]:
    """Each panel's shares of its scale, from 0 to 1, and a key to each scale.

    Values in different units, or pressures of different devices, get a scale each.
    """
    if colour_by == "ink":
        return {}, []
    groups: dict[tuple[object, str], dict[Panel, Floats]] = {}
    lacking = []
    for panel in (layer for each in panels for layer in each.layers if layer.sample):
        if found := values_of(panel, colour_by):
            groups.setdefault((basis_of(panel, colour_by), found[1]), {})[panel] = found[0]
        else:
            lacking.append(panel)
    shares: dict[Panel, Floats] = {}
    keys = []
    for (_, unit), members in groups.items():
        seen = np.concatenate([values[panel.shown] for panel, values in members.items()])
        seen = np.append(seen[np.isfinite(seen)], 0)
        top = float(seen.max() if colour_by == "time" else np.quantile(seen, TOP_QUANTILE)) or 1
        shares |= {panel: values / top for panel, values in members.items()}
        whose = f" of {labels_of(list(members))}" * (len(groups) > 1)
        high = f"{float(f'{top:.3g}'):,g} {unit}" + " or more" * (colour_by != "time")
        keys.append(ColourKey(f"{colour_by.capitalize()}{whose}: 0", COLOURS, high))
    if lacking:
        words = f"{colour_by.capitalize()} is not recorded in {labels_of(lacking)}"
        keys.append(ColourKey("", [palette.POPULATION], words))
    return shares, keys


def labels_of(panels: Sequence[Panel]) -> str:
    labels = list(dict.fromkeys(panel.label for panel in panels))
    return ", ".join(labels[:3]) + f" and {len(labels) - 3} more" * (len(labels) > 3)
