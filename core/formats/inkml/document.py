"""The traces of an InkML document, joined into one recording."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from core.errors import InputError
from core.formats.inkml.contexts import Context, Definitions, identifier, with_format, with_source
from core.formats.inkml.trace_text import decode_trace
from core.formats.limits import check_points, check_strokes
from core.formats.markup import Element, local_name, parse_xml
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

    @property
    def start_ms(self) -> float:
        return self.context.epoch_ms + float(self.element.get("timeOffset", 0))


def read_inkml(inks: Sequence[Element]) -> Recording:
    """Several `ink` elements, as OneNote exports them, are parts of one piece of writing."""
    check_strokes(sum(1 for ink in inks for _ in ink.iter("{*}trace", "{*}context")) // 2)
    found = [pair for ink in inks for pair in _traces_in(ink)]
    check_points(sum((element.text or "").count(",") for element, _ in found))
    notes: dict[str, None] = {}
    traces = [trace for pair in found if (trace := _decode(*pair, notes))]
    if not traces:
        raise InputError("it holds no pen strokes.")
    units = {trace.unit for trace in traces}
    if len(units) > 1:
        raise InputError("its strokes mix physical and unknown units of length.")
    tick, pauses_measured = _join_clocks(traces, notes)
    points = join_traces([trace.points for trace in traces])
    continues = [trace.element.get("continuation") in ("middle", "end") for trace in traces]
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
        writer=_annotation(inks[0], "writer"),
    )


def multipart_inks(text: str) -> list[Element]:
    """The `ink` elements in the multipart body that OneNote's web service sends."""
    if not text.lstrip().startswith("--") or "application/inkml+xml" not in text:
        return []
    parts = text.split(text.lstrip().splitlines()[0])
    bodies = (part[part.find("<") :] for part in parts if "application/inkml+xml" in part[:500])
    return [parse_xml(body.strip().encode()) for body in bodies]


def _annotation(ink: Element, kind: str) -> str:
    return ink.findtext(f"{{*}}annotation[@type='{kind}']", "").strip()


def _traces_in(ink: Element) -> Iterator[tuple[Element, Context]]:
    """Each trace with its context, in the order of the file."""
    definitions = Definitions(ink)
    viewed = {view.get("traceDataRef", "").removeprefix("#") for view in ink.iter("{*}traceView")}
    viewed.discard("")

    def walk(parent: Element, context: Context, shown: bool) -> Iterator[tuple[Element, Context]]:
        for element in parent:
            match local_name(element):
                case "trace" if shown or identifier(element) in viewed:
                    yield element, definitions.referred_context(element, context)
                case "traceGroup":
                    inner = definitions.referred_context(element, context)
                    yield from walk(element, inner, shown or identifier(element) in viewed)
                case "definitions":
                    yield from walk(element, context, False)
                case "context" if shown:
                    context = definitions.context(element, context)
                case "traceFormat" if shown:
                    context = with_format(context, element)
                case "inkSource" if shown:
                    context = with_source(context, element)

    return walk(ink, Context(), True)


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
