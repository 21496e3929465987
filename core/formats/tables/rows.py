"""Delimited text as rows. Manifests are read this way too."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

Row = list[str]

_DELIMITERS = "\t;|,"
_QUOTED = re.compile(r'"[^"]*"')
_SPACED_DECIMAL_COMMAS = re.compile(r" *-?\d+(,\d+)?( +-?\d+(,\d+)?)+ *")


def text_rows(text: str, *, spaces: bool = True) -> Iterator[Row]:
    """Where no delimiter is found, split at white space if `spaces`, else not at all."""
    lines = io.StringIO(text, newline=None)
    delimiter = _delimiter(text)
    if delimiter is None and spaces:
        return map(str.split, lines)
    return csv.reader(lines, delimiter=delimiter or "\t", skipinitialspace=True)


def _delimiter(text: str) -> str | None:
    if text[:4].lower() == "sep=" and text[4:5] in _DELIMITERS:
        return text[4:5] or None
    # The last lines are free of titles, which may hold any punctuation.
    tail = [line for line in _QUOTED.sub("", text[-3000:]).splitlines() if line.strip()]
    lines = (tail[1:] if len(text) > 3000 else tail)[-12:]
    for delimiter in _DELIMITERS:
        counts = Counter(line.count(delimiter) for line in lines)
        if 2 * counts[0] < len(lines):
            spaced = delimiter == "," and all(map(_SPACED_DECIMAL_COMMAS.fullmatch, lines[-3:]))
            return None if spaced else delimiter
    return None
