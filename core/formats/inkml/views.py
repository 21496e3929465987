"""Which points of the traces under `definitions` a document's `traceView` elements show."""

from collections import defaultdict
from collections.abc import Iterator

from core.formats.inkml.contexts import identifier
from core.formats.limits import check_strokes
from core.formats.markup import Element, local_name

Span = tuple[int, int | None]
"""A run of a trace's points, as the bounds of a slice."""


def viewed_spans(ink: Element) -> dict[Element, list[Span]]:
    defined = {
        identifier(element): element
        for definitions in ink.iter("{*}definitions")
        for element in definitions.iter("{*}trace", "{*}traceGroup")
    }
    defined.pop("", None)
    views = {
        (view.get("traceDataRef", "").removeprefix("#"), view.get("from", ""), view.get("to", ""))
        for view in ink.iter("{*}traceView")
    }
    spans: dict[Element, list[Span]] = defaultdict(list)
    count = 0
    for name, first, last in views:
        if name in defined:
            for trace, span in _selected(defined[name], _path(first), _path(last)):
                spans[trace].append(span)
                check_strokes(count := count + 1)
    return spans


def _path(text: str) -> list[int]:
    return [max(int(index), 1) for index in text.split(":") if index.strip()]


def _selected(
    element: Element, first: list[int], last: list[int]
) -> Iterator[tuple[Element, Span]]:
    """`from` and `to` count from 1 and are inclusive, with one index for each level of nesting."""
    start, stop = first[0] - 1 if first else 0, last[0] if last else None
    if local_name(element) == "trace":
        yield element, (start, stop)
        return
    children = list(element.iterchildren("{*}trace", "{*}traceGroup"))
    for index, child in enumerate(children[start:stop], start):
        yield from _selected(
            child, first[1:] if index == start else [], last[1:] if index + 1 == stop else []
        )
