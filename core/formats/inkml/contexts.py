"""Which channels an InkML trace holds, in what units, and from when its clock counts."""

import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from core.errors import InputError
from core.formats.limits import check_columns
from core.formats.markup import Element, local_name

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_DEEPEST_INHERITANCE = 50


@dataclass(frozen=True)
class Channel:
    name: str
    unit: str = ""
    default: float = 0.0
    sign: int = 1
    intermittent: bool = False


@dataclass(frozen=True)
class Context:
    channels: tuple[Channel, ...] = (Channel("X"), Channel("Y"))
    resolutions: dict[str, tuple[float, str]] = field(default_factory=dict)
    """For each calibrated channel, its counts to a unit, and that unit."""
    rate: float | None = None
    epoch_ms: float = 0.0
    transformed: bool = False
    highlighter: bool = False

    def scale(self, channel: Channel) -> tuple[float, str]:
        """The factor that turns the channel's values into a unit, and that unit."""
        counts, unit = self.resolutions.get(channel.name, (1.0, ""))
        return channel.sign / counts, unit or channel.unit


class Definitions:
    """The elements of one document that others refer to."""

    def __init__(self, ink: Element) -> None:
        kinds = ("context", "traceFormat", "inkSource", "timestamp", "canvasTransform", "brush")
        self._named = {
            (local_name(element), identifier(element)): element
            for element in ink.iter(*(f"{{*}}{kind}" for kind in kinds))
        }
        self._contexts: dict[str, Context] = {}

    def in_effect(self, element: Element, current: Context) -> Context:
        """The context of a trace or a group, with any brush of its own."""
        return self._with_brush(self.referred_context(element, current), element)

    def _with_brush(self, context: Context, element: Element) -> Context:
        if (brush := self._part(element, "brush")) is None:
            return context
        settings = {
            entry.get("name"): entry.get("value") for entry in brush.iter("{*}brushProperty")
        }
        # Office's highlighter darkens what is under it, or is a see-through chisel.
        clear = settings.get("transparency", "0") != "0" and settings.get("tip") == "rectangle"
        return replace(context, highlighter=clear or settings.get("rasterOp") == "maskPen")

    def referred_context(self, element: Element, current: Context, depth: int = 0) -> Context:
        """The context that the element names, or else the current one."""
        name = element.get("contextRef", "").removeprefix("#")
        if not name:
            return current
        if name == "DefaultContext":
            return Context()
        if name not in self._contexts:
            if ("context", name) not in self._named or depth > _DEEPEST_INHERITANCE:
                raise InputError(f"it refers to a context “{name}” that it does not define.")
            self._contexts[name] = self.context(self._named["context", name], Context(), depth + 1)
        return self._contexts[name]

    def context(self, element: Element, current: Context, depth: int = 0) -> Context:
        context = self._with_brush(self.referred_context(element, current, depth), element)
        if (source := self._part(element, "inkSource")) is not None:
            context = with_source(context, source)
        if (trace_format := self._part(element, "traceFormat")) is not None:
            context = with_format(context, trace_format)
        if (timestamp := self._part(element, "timestamp")) is not None:
            context = replace(context, epoch_ms=self._epoch_ms(timestamp))
        if (transform := self._part(element, "canvasTransform")) is not None:
            kinds = {mapping.get("type") for mapping in transform.iter("{*}mapping")}
            context = replace(context, transformed=bool(kinds - {"identity"}))
        if identifier(element):
            self._contexts[identifier(element)] = context
        return context

    def _part(self, element: Element, kind: str) -> Element | None:
        child = element.find(f"{{*}}{kind}")
        name = element.get(f"{kind}Ref", "").removeprefix("#")
        if child is not None or not name or name.startswith("Default"):
            return child
        if (kind, name) not in self._named and kind == "traceFormat":
            raise InputError(f"it refers to a trace format “{name}” that it does not define.")
        return self._named.get((kind, name))

    def _epoch_ms(self, timestamp: Element) -> float:
        offset = 0.0
        for _ in range(_DEEPEST_INHERITANCE):
            offset += float(timestamp.get("timeOffset", 0))
            if timestamp.get("time"):
                return offset + float(timestamp.get("time"))
            with suppress(ValueError):
                moment = datetime.fromisoformat(timestamp.get("timeString", ""))
                return offset + 1000 * moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
            if (timestamp := self._part(timestamp, "timestamp")) is None:
                break
        return offset


def identifier(element: Element) -> str:
    return element.get(_XML_ID) or element.get("id", "")


def with_format(context: Context, trace_format: Element) -> Context:
    channels = tuple(
        Channel(
            channel.get("name", ""),
            channel.get("units", ""),
            float({"T": 1, "F": 0}.get(default := channel.get("default", "0"), default)),
            -1 if channel.get("orientation") == "-ve" else 1,
            local_name(channel.getparent()) == "intermittentChannels",
        )
        for channel in trace_format.iter("{*}channel")
    )
    check_columns(len(channels))
    return replace(context, channels=channels) if channels else context


def with_source(context: Context, source: Element) -> Context:
    if (trace_format := source.find("{*}traceFormat")) is not None:
        context = with_format(context, trace_format)
    resolutions = {
        entry.get("channel"): (counts, entry.get("units", "").removeprefix("1/"))
        for entry in source.iter("{*}channelProperty")
        if entry.get("name") == "resolution"
        and 0 < (counts := float(entry.get("value", 0))) < math.inf
    }
    rate = source.find("{*}sampleRate")
    uniform = rate is not None and rate.get("uniform") != "false"
    return replace(
        context, resolutions=resolutions, rate=float(rate.get("value", 0)) if uniform else None
    )
