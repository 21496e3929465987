"""Delimited text as rows. Manifests are read this way too."""

import csv
import io
import re
from collections.abc import Iterator

from core.formats.limits import MAX_POINTS, check_points

Row = list[str]

_DELIMITERS = "\t;|,"
_QUOTED = re.compile(r'"[^"]*"')
_SPACED_DECIMAL_COMMAS = re.compile(r" *-?\d+(,\d+)?( +-?\d+(,\d+)?)+ *")


def text_rows(text: str, *, spaces: bool = True) -> Iterator[Row]:
    """Where no delimiter is found, split at white space if `spaces`, else not at all."""
    if len(text) > MAX_POINTS:  # refuse a file of too many rows before any is parsed
        blank = text.count("\n\n") + text.count("\n\r\n")
        check_points(text.count("\n") - 2 * blank - 1000)
    lines = io.StringIO(text, newline=None)
    delimiter = _delimiter(text)
    if delimiter is None and spaces:
        return map(str.split, lines)
    return csv.reader(lines, delimiter=delimiter or "\t", skipinitialspace=True)


def _delimiter(text: str) -> str | None:
    if text[:4].lower() == "sep=" and text[4:5] in _DELIMITERS:
        return text[4:5] or None
    # The last lines are free of titles, which may hold any punctuation.
    text = text.rstrip()
    tail = text if len(text) <= 3000 else re.split(r"[\r\n]", text[-3000:], maxsplit=1)[-1]
    lines = [line for line in _QUOTED.sub("_", tail).splitlines() if line.strip()][-12:]
    for delimiter in _DELIMITERS:
        if 2 * sum(delimiter in line for line in lines) > len(lines):
            spaced = delimiter == "," and all(map(_SPACED_DECIMAL_COMMAS.fullmatch, lines[-3:]))
            return None if spaced else delimiter
    return None
