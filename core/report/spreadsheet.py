"""CSV that a spreadsheet opens safely, whatever text users have typed."""

import csv
import io
import math
from collections.abc import Iterable, Sequence
from numbers import Real

# What a spreadsheet takes for the start of a formula, with the full-width forms that
# Japanese and Chinese editions accept as well.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Write a table as UTF-8 with the byte-order mark that Excel needs for non-ASCII names.

    Numbers stay numbers, None and NaN leave the cell empty, and text that would be run as a
    formula gets a leading apostrophe.
    """
    out = io.StringIO()
    # Quoted text stays in one cell even where the list separator is a semicolon.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, Real):
        return "" if math.isnan(value) else value
    text = "" if value is None else str(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
