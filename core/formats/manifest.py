"""A manifest's rows and labels, from the CSV or workbook that someone saved."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import islice

from core.errors import InputError
from core.formats.options import ReadOptions
from core.formats.tables.rows import Row, text_rows
from core.formats.tables.workbook import sheet_rows
from core.formats.text import decode
from core.formats.units import LENGTH_UNITS, unit_named
from core.ink.details import Details, Kind

_HEADER_WITHIN = 30
_ALIASES = {"file": "path", "filename": "path", "file_name": "path", "file_path": "path"}
_YES = {"1", "1.0", "1,0", "true", "yes", "y", "x", "wahr", "vrai", "vero", "ja"}
_NO = {"", "0", "0.0", "0,0", "false", "no", "n", "falsch", "faux", "falso", "nein"}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME_OF_DAY = re.compile(r"[T ]\s*\d\d?:\d\d.*")
_SLASHED = re.compile(r"(\d\d?)[/-](\d\d?)[/-]\d{2,4}\b")


@dataclass(frozen=True)
class Labels:
    kind: Kind | None
    details: Details
    simulation: bool
    options: ReadOptions


def manifest_rows(data: bytes) -> list[tuple[int, dict[str, str]]]:
    """Each row's number, and its cells by lower-case column name."""
    workbook = data.startswith(b"PK\x03")
    sheets = sheet_rows(data).values() if workbook else [text_rows(decode(data), spaces=False)]
    for rows in sheets:
        numbered = enumerate(rows, 1)
        for _, row in islice(numbered, _HEADER_WITHIN):
            names = _column_names(row)
            if "path" in names:
                return list(_records(names, numbered))
    raise InputError("a manifest needs a column named “path”, and it has none.")


def _column_names(row: Row) -> list[str]:
    names = [re.sub(r"[\s-]+", "_", cell.strip(" \t\u00a0\ufeff").lower()) for cell in row]
    return names if "path" in names else [_ALIASES.get(name, name) for name in names]


def _records(
    names: list[str], rows: Iterable[tuple[int, Row]]
) -> Iterator[tuple[int, dict[str, str]]]:
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise InputError(f"two of its columns are named “{twice}”.")
    for number, row in rows:
        cells = [cell.strip() for cell in row]
        if any(cells) and _column_names(cells) != names:
            record = dict(zip(names, cells + [""] * len(names), strict=False))
            record[""] = "".join(cells[len(names) :])
            yield number, record


def day_comes_first(dates: Iterable[str]) -> bool | None:
    """How a column writes 03/04/2024, going by its other dates. None where they do not tell."""
    pairs = [(int(m[1]), int(m[2])) for text in dates if (m := _SLASHED.match(text))]
    day_first, month_first = (any(pair[i] > 12 for pair in pairs) for i in (0, 1))
    return None if day_first == month_first else day_first


def row_labels(row: dict[str, str], options: ReadOptions, day_first: bool | None) -> Labels:
    def choice(column: str, *allowed: str) -> str:
        value = row.get(column, "").lower()
        if value and value not in allowed:
            raise InputError(f"{column} must be {' or '.join(allowed)}, not “{row[column]}”.")
        return value

    def flag(column: str) -> bool:
        if row.get(column, "").lower() not in _YES | _NO:
            raise InputError(f"{column} must be 1 or 0, not “{row[column]}”.")
        return row.get(column, "").lower() in _YES

    if row.get("unit"):
        if (unit := unit_named(row["unit"])) not in LENGTH_UNITS:
            raise InputError(f"the unit “{row['unit']}” is none of {', '.join(LENGTH_UNITS)}.")
        options = replace(options, unit=unit)
    if y_axis := choice("y_axis", "up", "down"):
        options = replace(options, y_axis="up" if y_axis == "up" else "down")
    if flag("swap_xy"):
        options = replace(options, swap_xy=True)
    details = Details(
        text=row.get("text", ""),
        session=row.get("session", ""),
        document=row.get("document", ""),
        device=row.get("device", ""),
        date=iso_date(row["date"], day_first) if row.get("date") else "",
        origin=choice("origin", "request", "collected"),
    )
    kinds: dict[str, Kind] = {"signature": "signature", "text": "text"}
    return Labels(kinds.get(choice("kind", *kinds)), details, flag("simulation"), options)


def iso_date(text: str, day_first: bool | None = None) -> str:
    """A date in any usual spelling as ISO 8601. One that could be two days is refused."""
    plain = _TIME_OF_DAY.sub("", text)
    numbers = re.findall(r"\d+", plain)
    months = [i + 1 for i, name in enumerate(_MONTHS) if name in plain.lower()]
    try:
        if plain.isdecimal() and len(plain) == 5:  # a spreadsheet's count of days
            return (date(1899, 12, 30) + timedelta(days=int(plain))).isoformat()
        if plain.isdecimal():
            return date.fromisoformat(plain).isoformat()
        if months:
            day, year = numbers[::-1] if numbers and len(numbers[0]) == 4 else numbers
            month = str(months[0])
        elif len(numbers) == 3 and len(numbers[0]) == 4:
            year, month, day = numbers
        else:
            day, month, year = numbers
            if _month_comes_first(plain, int(day), int(month), day_first):
                day, month = month, day
        century = 0 if len(year) > 2 else 2000 if int(year) < 69 else 1900
        return date(century + int(year), int(month), int(day)).isoformat()
    except (ValueError, OverflowError):
        raise InputError(f"“{text}” is not a date. Write it as in 2024-03-31.") from None


def _month_comes_first(text: str, first: int, second: int, day_first: bool | None) -> bool:
    if "." in text or first == second or first > 12:
        return False
    if second <= 12 and day_first is None:
        raise InputError(
            f"the date “{text}” could be either of two days. Write it as in 2024-03-31."
        )
    return second > 12 or not day_first
