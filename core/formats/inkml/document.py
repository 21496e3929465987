"""The traces of an InkML document, joined into one recording."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from core.errors import InputError
from core.formats.inkml.contexts import Context, Definitions, identifier, with_format, with_source
from core.formats.inkml.trace_text import decode_trace
from core.formats.inkml.views import Span, viewed_spans
from core.formats.limits import check_points, check_strokes
from core.formats.markup import Element, local_name
from core.formats.recording import Recording, join_traces
from core.formats.units import DEGREES, MILLIMETRES, SECONDS, unit_named

_FIELDS = {
    "X": "x",
    "Y": "y",
    "T": "time",
    "F": "pressure",
    "S": "contact",
    "OA": "azimuth",
    "OE": "altitude",
    "OTx": "tilt_x",
    "OTy": "tilt_y",
}
_ANGLES = ("azimuth", "altitude", "tilt_x", "tilt_y")


@dataclass
class _Trace:
    element: Element
    context: Context
    points: dict[str, Any]
    unit: str
    tick: float | None
    continues: bool = False
    """Whether it is a further piece of the stroke before it."""

    @property
    def start_ms(self) -> float:
        return self.context.epoch_ms + float(self.element.get("timeOffset", 0))


class OnlyHighlighterError(InputError):
    """Ink that holds no writing."""


def highlighter_note(count: int) -> str:
    return f"Strokes of a highlighter ({count:,}) are not writing, and were left out."


def read_inkml(inks: Sequence[Element]) -> Recording:
    """Several `ink` elements, as OneNote exports them, are parts of one piece of writing."""
    check_strokes(sum(1 for ink in inks for _ in ink.iter("{*}trace", "{*}context")) // 2)
    found = [entry for ink in inks for entry in _traces_in(ink)]
    check_points(sum((element.text or "").count(",") for element, _, _ in found))
    notes: dict[str, None] = {}
    written = [entry for entry in found if not entry[1].highlighter]
    if marks := len(found) - len(written):
        if not written:
            raise OnlyHighlighterError("all its strokes were made with a highlighter.")
        notes[highlighter_note(marks)] = None
    traces = _with_pieces_joined(
        [
            piece
            for element, context, spans in written
            if (trace := _decode(element, context, notes))
            for piece in _shown(trace, spans, notes)
        ]
    )
    if not traces:
        raise InputError("InkTrace finds no pen strokes in it.")
    units = {trace.unit for trace in traces}
    if len(units) > 1:
        raise InputError("its strokes mix physical and unknown units of length.")
    tick, pauses_measured = _join_clocks(traces, notes)
    points = join_traces([trace.points for trace in traces])
    continues = [trace.continues for trace in traces]
    points["trace"] = np.cumsum(np.logical_not(continues))[points["trace"].astype(int)]
    if any(trace.context.transformed for trace in traces):
        notes["The file's canvas transform was not applied: the pen's own positions are used."] = (
            None
        )
    if _annotation(inks[0], "inkCreationMethod") not in ("", "human"):
        points.pop("time", None)
        notes["The ink was assembled by a program, so its time stamps are not used."] = None
    return Recording(
        format="InkML",
        **points,
        y_axis="down",
        y_assumed=_annotation(inks[0], "yDirection") == "assumed",
        unit=units.pop(),
        tick=tick,
        pauses_measured=pauses_measured and _annotation(inks[0], "pauses") != "unmeasured",
        notes=list(notes),
        unused=list(
            dict.fromkeys(
                c.name for t in traces for c in t.context.channels if c.name not in _FIELDS
            )
        ),
        writer=_annotation(inks[0], "writer"),
    )


def _annotation(ink: Element, kind: str) -> str:
    return ink.findtext(f"{{*}}annotation[@type='{kind}']", "").strip()


def _traces_in(ink: Element) -> Iterator[tuple[Element, Context, list[Span] | None]]:
    """Each trace in the order of the file, with its context and, unless all, the points shown."""
    definitions = Definitions(ink)
    viewed = viewed_spans(ink)

    def walk(
        parent: Element, context: Context, shown: bool
    ) -> Iterator[tuple[Element, Context, list[Span] | None]]:
        for element in parent:
            match local_name(element):
                case "trace" if shown or element in viewed:
                    spans = None if shown else viewed[element]
                    yield element, definitions.in_effect(element, context), spans
                case "traceGroup":
                    yield from walk(element, definitions.in_effect(element, context), shown)
                case "definitions":
                    yield from walk(element, context, False)
                case "context" if shown:
                    context = definitions.context(element, context)
                case "traceFormat" if shown:
                    context = with_format(context, element)
                case "inkSource" if shown:
                    context = with_source(context, element)

    return walk(ink, Context(), True)


def _shown(trace: _Trace, spans: list[Span] | None, notes: dict[str, None]) -> list[_Trace]:
    """Each run of the trace's points that a view shows."""
    if spans is None:
        return [trace]
    shown = np.zeros(len(trace.points["x"]), bool)
    for start, stop in spans:
        shown[start:stop] = True
    if not shown.all():
        notes["Points that the file defines but does not show were left out."] = None
    edges = np.flatnonzero(np.diff(shown, prepend=False, append=False))
    return [
        replace(trace, points={name: values[start:stop] for name, values in trace.points.items()})
        for start, stop in edges.reshape(-1, 2)
    ]


def _with_pieces_joined(traces: list[_Trace]) -> list[_Trace]:
    """Put each continuation after the piece that it names, or else after the last one left open."""
    strokes: list[list[_Trace]] = []
    open_ends: dict[str, list[_Trace]] = {}
    for trace in traces:
        part, prior = (trace.element.get(name, "") for name in ("continuation", "priorRef"))
        stroke = None
        if part in ("middle", "end"):
            stroke = open_ends.pop(prior.removeprefix("#") or next(reversed(open_ends), ""), None)
        trace.continues = stroke is not None
        if stroke is None:
            strokes.append(stroke := [])
        stroke.append(trace)
        if part in ("begin", "middle"):
            open_ends[identifier(trace.element) or f" {id(trace)}"] = stroke
    return [trace for stroke in strokes for trace in stroke]


def _decode(element: Element, context: Context, notes: dict[str, None]) -> _Trace | None:
    channels = context.channels
    regular = sum(not channel.intermittent for channel in channels)
    values = decode_trace(element.text or "", [channel.default for channel in channels], regular)
    if not len(values):
        return None
    if values.shape[1] > len(channels):
        notes["Points hold values that the file does not name; those are not used."] = None
    elif values.shape[1] < len(channels):
        notes["Points hold fewer values than the file declares; the last channels are absent."] = (
            None
        )

    points, units = {}, {}
    for channel, column in zip(channels, values.T, strict=False):
        if name := _FIELDS.get(channel.name):
            factor, unit = context.scale(channel)
            units[name] = unit_named(unit)
            if units[name] == "pt" and channel.name not in context.resolutions:
                units[name] = "px"  # producers write it for a screen's points, even from a mouse
            if name in _ANGLES:
                factor *= DEGREES.get(units[name], 1.0)
            elif name in ("x", "y"):
                factor *= MILLIMETRES.get(units[name], 1.0)
            # Pressure stays in levels: no pad's declared force can be relied on.
            points[name] = column if name == "pressure" else column * factor
    if "x" not in points or "y" not in points:
        raise InputError("a trace lacks X or Y.")
    if element.get("type") == "penUp":
        points["contact"] = np.zeros(len(values))
    elif element.get("type") == "indeterminate" and "pressure" in points:
        points.setdefault("contact", points["pressure"] > 0)
    unit = "mm" if units["x"] in MILLIMETRES else "px" if units["x"] == "px" else "device"
    return _Trace(element, context, points, unit, SECONDS.get(units.get("time", "")))


def _join_clocks(traces: list[_Trace], notes: dict[str, None]) -> tuple[float | None, bool]:
    """Bring all traces onto one clock. Returns its tick, and whether it spans the pauses."""
    timed = [trace for trace in traces if "time" in trace.points]
    if not timed:
        return SECONDS["ms"], _time_by_rate(traces, notes)
    tick = timed[0].tick
    for trace in timed:
        if tick and trace.tick and trace.tick != tick:
            trace.points["time"] = trace.points["time"] * (trace.tick / tick)
    clocks = [trace.points["time"] for trace in timed]
    falls = sum(later[0] <= (earlier[0] + earlier[-1]) / 2 for earlier, later in pairwise(clocks))
    restarts = 2 * falls >= len(timed) - 1
    # Where T runs on, some producers repeat it in timeOffset: adding that would count it twice.
    starts = [trace.start_ms if restarts else trace.context.epoch_ms for trace in timed]
    if len(set(starts)) > 1 and (restarts or falls):
        for trace, start in zip(timed, starts, strict=True):
            shift = (start - starts[0]) * SECONDS["ms"] / (tick or SECONDS["ms"])
            trace.points["time"] = trace.points["time"] + shift
        notes["Time starts anew within the file, so each trace's offset was added."] = None
    return tick, True


def _time_by_rate(traces: list[_Trace], notes: dict[str, None]) -> bool:
    if not all(trace.context.rate for trace in traces):
        return True
    notes["There are no time stamps; time comes from the declared uniform sampling rate."] = None
    for trace in traces:
        elapsed = np.arange(len(trace.points["x"])) * 1000 / (trace.context.rate or 1)
        trace.points["time"] = elapsed + (trace.start_ms - traces[0].start_ms)
    return len(traces) == 1 or len({trace.start_ms for trace in traces}) > 1
