"""The replay of a sheet, as an animated GIF."""

import io
import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw

from core.charts import palette
from core.charts.colouring import values_of
from core.charts.panel import Panel
from core.charts.svg import Drawing, font
from core.ink.kinematics import inked_steps
from core.ink.sample import Floats

FRAME_SECONDS = 0.04
LONGEST_SECONDS = 8
"""Longer writing is replayed faster, by a whole factor that the clock states."""

_DPI = 150
_MOST_PIXELS = 1_000_000
_CLOCK = 26
"""Pixels below the sheet."""


def clock_of(panel: Panel) -> Floats:
    """Seconds into the replay for each point. Writing without time moves at an even pace."""
    if found := values_of(panel, "time"):
        return found[0]
    shown = np.cumsum(panel.in_stretch)
    strokes = len(np.unique(panel.sample.stroke[panel.in_stretch])) if panel.sample else 0
    return (shown - 1) * (2 + 0.3 * strokes) / shown[-1]


def replay_gif(drawing: Drawing, render: Callable[[Drawing, float], Image.Image]) -> bytes:
    """All the pens start together. Each frame uncovers more of the finished drawing."""
    dpi = min(_DPI, 25.4 * math.sqrt(_MOST_PIXELS / (drawing.width * drawing.height)))
    faint = replace(drawing, svg=drawing.svg.replace('<g class="ink"', '<g opacity="0.14"'))
    before, after = render(faint, dpi), render(drawing, dpi)
    width, height = after.size
    both = Image.new("RGB", (width, 2 * (height + _CLOCK)), "white")
    both.paste(before)
    both.paste(after, (0, height + _CLOCK))
    both = both.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    blank, finished = (
        both.crop((0, top, width, top + height + _CLOCK)) for top in (0, height + _CLOCK)
    )

    lines, timed = [np.empty((0, 5))], True
    for region in drawing.regions:
        for panel in region.subject.layers if isinstance(region.subject, Panel) else ():
            if sample := panel.sample:
                x, y = (v * dpi / 25.4 for v in region.place(sample.x, sample.y))
                came_from = np.arange(len(sample)) - np.r_[False, inked_steps(sample)]
                moves = np.column_stack((clock_of(panel), x[came_from], y[came_from], x, y))
                lines.append(moves[panel.shown & sample.contact])
                timed &= sample.time is not None
    moves = np.concatenate(lines)
    duration = moves[:, 0].max(initial=0)
    pace = max(math.ceil(duration / LONGEST_SECONDS), 1)
    due = np.ceil(moves[:, 0] / (pace * FRAME_SECONDS))
    count = int(due.max(initial=0)) + 1

    def frames() -> Iterator[Image.Image]:
        mask = Image.new("1", blank.size)
        pen, reach = ImageDraw.Draw(mask), max(0.5 * dpi / 25.4, 1.5)
        for number in range(count):
            for x0, y0, x1, y1 in moves[due == number, 1:].tolist():
                pen.line((x0, y0, x1, y1), 1, round(2 * reach))
                pen.circle((x1, y1), reach, 1)
            frame = (
                finished.copy() if number == count - 1 else Image.composite(finished, blank, mask)
            )
            words = f"{min(number * pace * FRAME_SECONDS, duration):.2f} s, "
            words += "real time" if pace == 1 else f"{pace} times as fast as written"
            words = words if timed else "Writing without time stamps is replayed at an even pace."
            ImageDraw.Draw(frame).text((2, height + 2), words, palette.MUTED, font(15))
            yield frame

    out, shown = io.BytesIO(), frames()
    durations = [round(1000 * FRAME_SECONDS)] * (count - 1) + [1500]
    next(shown).save(
        out, "GIF", save_all=True, append_images=shown, duration=durations, loop=0, optimize=False
    )
    return out.getvalue()
