"""Numbers as people and spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime

import numpy as np

from core.ink.sample import Floats

_WORDS = {
    word: value
    for value, words in (
        (1.0, "true yes down pendown pen_down on contact touch wahr vrai vero verdadero"),
        (0.0, "false no up penup pen_up off hover air falsch faux falso"),
        (math.nan, "na n/a #n/a null none - move"),
    )
    for word in words.split()
} | {"": math.nan}
_CLOCK = re.compile(r"(?:(\d+):)?(\d\d?):(\d\d(?:\.\d+)?)")
_PADDING = str.maketrans({"−": "-"} | dict.fromkeys(" \t'’\u200b\ufeff"))
_SURELY_DECIMAL = {
    mark: re.compile(
        rf"[{mark}](?:\d\d?(?![\d.,])|\d{{4}})|(?<![\d.,])0[{mark}]\d|\d{{4}}[{mark}]\d"
    )
    for mark in ".,"
}
_SURELY_GROUPING = {
    mark: re.compile(rf"\d[{mark}]\d{{3}}[.,]\d|\b[1-9]\d\d\n-?[1-9][{mark}]\d{{3}}\b")
    for mark in ".,"
}


def grouping_mark(columns: Sequence[Sequence[str]]) -> str:
    """Which of point and comma parts the thousands in this table, if either does.

    "1,234" alone could be either, so the decision is made once, from all the cells.
    """
    text = "\n\n".join("\n".join(cells) for cells in columns)
    decimal = {mark for mark in ".," if mark in text and _SURELY_DECIMAL[mark].search(text)}
    for mark in ",.":
        if (
            mark in text
            and mark not in decimal
            and (decimal or _SURELY_GROUPING[mark].search(text))
        ):
            return mark
    return ""


def parse_cell(cell: str, grouping: str = "") -> float | None:
    """NaN for an empty cell, seconds for a clock time, and None for anything else but a number."""
    plain = (
        unicodedata.normalize("NFKC", cell)
        .translate(_PADDING)
        .replace(grouping, "")
        .replace(",", ".")
    )
    try:
        return float(plain)
    except ValueError:
        pass
    if plain.lower() in _WORDS:
        return _WORDS[plain.lower()]
    if clock := _CLOCK.fullmatch(cell.strip().replace(",", ".")):
        return 3600 * float(clock[1] or 0) + 60 * float(clock[2]) + float(clock[3])
    try:
        moment = datetime.fromisoformat(cell.strip())
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def parse_column(cells: Sequence[str], grouping: str) -> tuple[Floats, int | None]:
    """The values, and the position of the first cell that holds no number."""
    if grouping != ".":
        try:
            return np.array(cells, dtype=float), None
        except ValueError:
            pass
    try:
        plain = "|".join(cells).replace(grouping, "").replace(",", ".").split("|", len(cells) - 1)
        return np.array(plain, dtype=float), None
    except ValueError:
        pass
    parsed = {cell: parse_cell(cell, grouping) for cell in set(cells)}
    values = [parsed[cell] for cell in cells]
    return np.array(values, dtype=float), values.index(None) if None in parsed.values() else None
