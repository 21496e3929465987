"""The sheet on the screen, with replay, pointing and the examiner's tools."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from core.charts.animation import clock_of
from core.charts.colouring import values_of
from core.charts.export import WIDEST
from core.charts.panel import Panel
from core.charts.sheet import WIDTH, Sheet, colours_of
from core.charts.svg import Region
from core.charts.writing import levels_of, pen_width, points_in
from dashboard import state
from dashboard.components.scripted import Scripted
from dashboard.components.viewer.payload import MOST_POINTS, packed

_SHARED = ("../viewer/drawing", "../viewer/pointer", "../viewer/replay")
_BOARD = Scripted(
    Path(__file__).parent, "board", (*_SHARED, "frame", "gestures"), styles=("../viewer/controls",)
)
MARKING = ("arrow", "circle", "note", "length", "angle")

Request = dict[str, Any]
"""What the examiner did, under "action", with the `view` on which they did it."""


def payload(sheet: Sheet) -> dict[str, Any]:
    """The drawing, and what the script needs in order to point at it and replay it."""
    drawing = sheet.drawing(WIDTH, WIDEST)
    most = max(MOST_POINTS // len(sheet.panels), 2000)
    frames, plots = [], []
    for region in drawing.regions:
        placed = {"box": tuple(region.frame), "origin": region.origin, "scale": region.scale}
        if isinstance(region.subject, Panel):
            frames.append(placed | _frame(sheet, region.subject, region, most))
        elif isinstance(region.subject, tuple):
            name, members = region.subject
            plots.append(placed | {"name": name, "cells": [panel.cell for panel in members]})
    return {
        "svg": drawing.svg,
        "width": drawing.width,
        "height": drawing.height,
        "frames": frames,
        "plots": plots,
        "annotations": msgspec.to_builtins(sheet.annotations),
    }


def _frame(sheet: Sheet, panel: Panel, region: Region, most: int) -> dict[str, Any]:
    described = {
        "cell": panel.cell,
        "label": panel.label,
        "title": ", ".join(filter(None, (panel.label, panel.caption))),
        "colour": panel.colour,
        "unit": panel.unit,
        "unitLength": panel.unit_length,
        "isDetail": panel.stretch is not None,
        "profiles": {},
    }
    if not (sample := panel.sample):
        return described
    keep, follows = points_in(sample, region, most)
    x, y = region.place(sample.x[keep], sample.y[keep])
    contact, stroke = sample.contact[keep], sample.stroke[keep]
    colours, shares = colours_of(panel, sheet.look, sheet.colouring[0])
    return described | {
        "index": packed(keep),
        "x": packed(x),
        "y": packed(y),
        "time": packed(clock_of(panel)[keep]),
        "timed": sample.time is not None,
        "stroke": packed(stroke),
        "contact": packed(contact),
        "joined": packed(np.r_[False, follows & contact[:-1] & (np.diff(stroke) == 0)]),
        "shown": packed(panel.shown[keep]),
        "level": packed(0 * x if shares is None else levels_of(shares[keep], colours)),
        "colours": list(colours),
        "pen": pen_width(panel, region) * 1.2,
        "profiles": {
            name: {"values": packed(found[0][keep]), "unit": found[1]}
            for name in dict.fromkeys((*sheet.profiles, "speed", "pressure"))
            if (found := values_of(panel, name))
        },
    }


def show_board(
    drawn: dict[str, Any],
    view: str,
    *,
    key: str = "board",
    tools: Sequence[str] = (),
    changeable: bool = False,
    accepted: Sequence[int] | None = None,
    targets: Sequence[tuple[int, str]] = (),
    hint: str = "",
) -> Iterator[Request]:
    """Show a `payload`, and yield each request once.

    A new `view` starts at the top. The marks and frames of a `changeable` one can be dragged and
    removed. With `accepted`, the frames are proposals, to be kept in a new chart or a target.
    """
    answered = f"{key}-answered"
    sent = _BOARD.show(
        key,
        **drawn,
        view=view,
        tools=list(tools or ["point"]),
        changeable=changeable,
        accepted=accepted,
        targets=list(targets),
        hint=hint,
        answered=state.recall(answered, 0),
    )
    for request in sent or ():
        if request["stamp"] > state.recall(answered, 0):
            state.remember(answered, request["stamp"])
            yield request
