"""What the viewer is showing, as a sheet that can be exported."""

import cmath
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.charts.colouring import INK_MAP_KEY, ink_map_shares
from core.charts.curves import PROFILES
from core.charts.panel import Panel
from core.charts.sheet import Sheet
from core.records import Look


def sheet_as_viewed(
    panels: Sequence[Panel], ink_map: ArrayLike | None, view: Mapping[str, Any]
) -> Sheet:
    """`view` is what the viewer's script says of its settings."""
    colour_by: Any = {"order": "time", "evidence": "ink"}.get(view["colourBy"], view["colourBy"])
    look = Look(colour_by=colour_by, dots=bool(view.get("dots")), air=bool(view.get("air")))
    first, *others = (replace(panel, cell=number) for number, panel in enumerate(panels))
    if others and view["overlay"]:
        return _overlaid(first, others[0], look, *view["overlay"])
    keys = []
    if view["colourBy"] == "evidence" and ink_map is not None:
        keys, values = [INK_MAP_KEY], np.asarray(ink_map)
        first = replace(first, shares=ink_map_shares(values, values), colours=keys[0].colours)
    profiles = [name for name in view["profiles"] if name in PROFILES]
    return Sheet([first, *others], look, keys=keys, profiles=profiles)


def _overlaid(
    first: Panel, known: Panel, look: Look, scale: float, turn: float, right: float, up: float
) -> Sheet:
    """The script measures each sample from its own lower left corner."""
    under, over = first.sample, known.sample
    assert under and over
    moved = cmath.rect(scale, turn) * (over.x - over.x.min() + 1j * (over.y - over.y.min()))
    moved += complex(under.x.min() + right, under.y.min() + up)
    laid = replace(known, writing=replace(over, x=moved.real, y=moved.imag, unit=under.unit))
    changes = "moved" + f", turned by {math.degrees(turn):.1f}°" * (abs(turn) > 1e-6)
    if scale != 1:
        same_unit = over.unit == under.unit
        changes += f" and drawn at {scale:.0%} of its size" if same_unit else " and resized"
    note = f"{known.label} is {changes}, to lie over {first.label}."
    return Sheet([replace(first, over=laid, caption="")], look, note=note)
