"""A manifest's rows and labels, from the CSV or workbook that someone saved."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from core.errors import InputError
from core.formats.archive import ZIP_START
from core.formats.dates import day_comes_first, iso_date
from core.formats.limits import MAX_COLUMNS, MAX_MANIFEST_ROWS, check_count, check_values
from core.formats.naming import TEXT_ENCODING, encoding_doubt
from core.formats.options import ReadOptions
from core.formats.source import Fetch, Refusal, Source
from core.formats.tables.rows import Row, text_rows
from core.formats.tables.workbook import sheet_rows
from core.formats.text import decode, is_unicode
from core.formats.units import LENGTH_UNITS, unit_named
from core.ink.details import Details, Kind

_HEADER_WITHIN = 30
_ALIASES = {"file": "path", "filename": "path", "file_name": "path", "file_path": "path"}
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_WHOLE_NUMBER = re.compile(r"\d+\.0")
_YES = {"1", "1.0", "1,0", "true", "yes", "y", "x", "wahr", "vrai", "vero", "ja"}
_NO = {"", "0", "0.0", "0,0", "false", "no", "n", "falsch", "faux", "falso", "nein"}


class NotAManifestError(InputError):
    pass


def manifest_sources(
    data: bytes,
    locate: Callable[[Sequence[str]], list[Fetch]],
    options: ReadOptions,
    encoding: str,
    prefix: str = "",
) -> list[Source]:
    """One source a row. `locate` finds the listed paths, and `prefix` goes before their names."""
    assumed = "" if encoding or data.startswith(ZIP_START) or is_unicode(data) else TEXT_ENCODING
    rows = _rows(data, encoding or assumed)
    if not rows:
        raise InputError("the manifest lists no files.")
    day_first = day_comes_first(row.get("date", "") for _, row in rows)
    sources = []
    for (number, row), fetch in zip(rows, locate([row["path"] for _, row in rows]), strict=True):
        name = prefix + (row["path"] or f"Row {number}")
        writer = row.get("writer", "")
        source = Source(name, fetch, writer, options=options, columns=row)
        if assumed and not "".join(row.values()).isascii():
            source = replace(
                source, assumed_encoding=assumed, doubt=encoding_doubt(writer, assumed)
            )
        try:
            sources.append(_labelled(source, row, day_first))
        except InputError as error:
            sources.append(
                replace(source, fetch=Refusal(f"in row {number} of the manifest, {error}"))
            )
    return sources


def _rows(data: bytes, encoding: str) -> list[tuple[int, dict[str, str]]]:
    """Each row's number, and its cells by lower-case column name."""
    try:
        if data.startswith(ZIP_START):
            sheets = list(sheet_rows(data).values())
        else:
            text = decode(data) if is_unicode(data) else data.decode(encoding, "replace")
            sheets = [text_rows(text, spaces=False)]
    except InputError as error:
        raise NotAManifestError(
            "a manifest must be CSV or XLSX, and this cannot be read as either."
        ) from error
    for rows in sheets:
        numbered = enumerate(rows, 1)
        for _, row in islice(numbered, _HEADER_WITHIN):
            names = _column_names(row[:MAX_COLUMNS])
            if "path" in names and not {"x", "y"} <= set(names):
                return list(_records(names, numbered))
    raise NotAManifestError("a manifest needs a column named “path”, and it has none.")


def _column_names(row: Row) -> list[str]:
    names = [re.sub(r"[\s-]+", "_", cell.strip(" \t\u00a0\ufeff").lower()) for cell in row]
    return (
        names if "path" in names or "writer" not in names else [_ALIASES.get(n, n) for n in names]
    )


def _records(
    names: list[str], rows: Iterable[tuple[int, Row]]
) -> Iterator[tuple[int, dict[str, str]]]:
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise InputError(f"two of its columns are named “{twice}”.")
    for number, row in rows:
        cells = [cell.strip() for cell in row]
        check_count(number, MAX_MANIFEST_ROWS, "rows")
        check_values(number * len(names))
        if any(cells) and [cell.lower() for cell in cells] != names:
            record = {
                n: _label(n, c) for n, c in zip(names, cells + [""] * len(names), strict=False)
            }
            record[""] = "".join(cells[len(names) :])
            yield number, record


def _label(column: str, cell: str) -> str:
    """Undo what programs do to labels, so that equal labels stay equal. "007" stays "007"."""
    if column == "path":
        return cell
    cell = unicodedata.normalize("NFC", cell.strip("\0"))
    if guarded := _KEPT_AS_TEXT.fullmatch(cell):
        return guarded[1]
    if column in ("writer", "session", "document") and _WHOLE_NUMBER.fullmatch(cell):
        return cell[:-2]
    return cell


def _labelled(source: Source, row: dict[str, str], day_first: bool | None) -> Source:
    def choice(column: str, *allowed: str) -> str:
        value = row.get(column, "").lower()
        if value and value not in allowed:
            raise InputError(f"{column} must be {' or '.join(allowed)}, not “{row[column]}”.")
        return value

    def flag(column: str) -> bool:
        if row.get(column, "").lower() not in _YES | _NO:
            raise InputError(f"{column} must be 1 or 0, not “{row[column]}”.")
        return row.get(column, "").lower() in _YES

    if row.pop(""):
        raise InputError("there are more cells than the header has names.")
    if not row["path"]:
        raise InputError("the path is empty.")
    options = source.options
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
        instrument=choice("instrument", "stylus", "finger"),
        software=row.get("software", ""),
    )
    kinds: dict[str, Kind] = {"signature": "signature", "text": "text"}
    kind = kinds.get(choice("kind", *kinds))
    return replace(
        source, kind=kind, details=details, simulation=flag("simulation"), options=options
    )
