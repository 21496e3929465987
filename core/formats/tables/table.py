"""Find the header and the numbers among a file's rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

import numpy as np

from core.errors import InputError
from core.formats.limits import MAX_COLUMNS, check_columns, check_points, check_values
from core.formats.tables.cells import grouping_mark, parse_cell, parse_column
from core.formats.tables.headers import names_position
from core.formats.tables.rows import Row
from core.formats.unreadable import unknown_layout
from core.ink.sample import Floats

_LONGEST_PREAMBLE = 200
_CELLS_AT_ONCE = 200_000
_SPREADSHEET_ERROR = re.compile(r"#(n/a|[a-z/0]+[!?])")
_SUMMARIES = {"total", "totals", "sum", "mean", "average", "min", "max"}
_BRACKETED = re.compile(r"[(\[].*[)\]]")


@dataclass
class Table:
    names: list[str]
    """From the header, or "Column 1" and so on."""
    headed: bool
    preamble: list[Row]
    """The rows before the header or, without one, before the numbers."""
    first_rows: list[Row]
    columns: list[Floats] = field(default_factory=list)
    faults: dict[int, str] = field(default_factory=dict)
    """Why a column is not numeric, by position. It matters only if the column is used."""
    blank_before: list[int] = field(default_factory=list)
    """The positions of rows that follow a blank one or a remark."""
    remarks: list[int] = field(default_factory=list)
    """The numbers of rows among the points that hold none."""
    notes: list[str] = field(default_factory=list)
    format: str = "Table"
    layout: dict[str, Any] = field(default_factory=dict)
    """Fields of a `Recording` that the file's structure gives, such as a JSON list's strokes."""
    unused: list[str] = field(default_factory=list)
    """What the file holds outside the table."""

    def __len__(self) -> int:
        return len(self.columns[0])

    def column(self, position: int) -> Floats:
        if position in self.faults:
            raise InputError(self.faults[position])
        return self.columns[position]


def find_table(rows: Iterator[Row]) -> Table | None:
    """None where the rows hold no block of numbers."""
    head = list(islice(rows, _LONGEST_PREAMBLE))
    worded = (i for i, row in enumerate(head) if row and not row[0].isdigit())
    header = next((i for i in worded if names_position(head[i][:MAX_COLUMNS])), None)
    if header is None:
        start = next((i for i, row in enumerate(head) if _is_numeric(row)), None)
    else:
        below = range(header + 1, len(head))
        points = (i for i in below[:20] if _is_numeric(head[i]))
        start = next(chain(points, (i for i in below if _is_point(head[i]))), None)
    if start is None:
        if header is not None:
            if any(map(_trimmed, head[header + 1 :])) or len(head[header]) > MAX_COLUMNS:
                return None
            raise InputError("it has a header but no rows of numbers.")
        return None
    width = max(
        len(_trimmed(row)) for row in head[start : start + 5] if not _is_blank_or_remark(row)
    )
    check_columns(max(width, len(_trimmed(head[header or 0]))))
    if header is None and start and len(_trimmed(head[start - 1])) >= width:
        header = start - 1
    if header is None:
        names = [f"Column {i + 1}" for i in range(width)]
    else:
        names = _names(head[header], head[header + 1 : start], head[start])
    preamble = [row for row in map(_trimmed, head[: start if header is None else header]) if row]
    first_rows = [row for row in head[start : start + 8] if not _is_blank_or_remark(row)]
    table = Table(names, header is not None, preamble, first_rows)
    between = range(start if header is None else header + 1, start)
    table.remarks += [i + 1 for i in between if _trimmed(head[i]) and not _is_units(head[i], names)]
    _fill(table, chain(head[start:], rows), start + 1)
    return table


def _trimmed(row: Row) -> Row:
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row[:end]


def _count_numbers(row: Row) -> int:
    values = (parse_cell(cell) for cell in row[:MAX_COLUMNS] if any(map(str.isdigit, cell)))
    return sum(value is not None for value in values)


def _is_blank_or_remark(row: Row) -> bool:
    return not _trimmed(row) or _is_remark(row)


def _is_point(row: Row) -> bool:
    return _count_numbers(row) >= 1 and not _is_remark(row)


def _is_units(row: Row, names: list[str]) -> bool:
    return len(row) == len(names) and not _count_numbers(row) and not _is_comment(row)


def _is_label(row: Row, table: Table) -> bool:
    """Such as "Stroke 2": it opens with a word where points open with a number, and is short."""
    first = table.first_rows[0]
    opening = row[0].strip().lower()
    return (
        len(row) < len(_trimmed(first))
        and parse_cell(first[0]) is not None
        and parse_cell(opening) is None
        and not _SPREADSHEET_ERROR.fullmatch(opening)
    )


def _is_comment(row: Row) -> bool:
    opening = row[0].strip().lower()
    return opening.startswith(("#", "!", "%", "//")) and not _SPREADSHEET_ERROR.fullmatch(opening)


def _is_numeric(row: Row) -> bool:
    return _count_numbers(row) >= 2 and not _is_remark(row)


def _is_remark(row: Row) -> bool:
    """A comment, a repeated header or a spreadsheet's total. "#N/A" begins a damaged point."""
    summary = row[0].strip().lower() in _SUMMARIES
    return _is_comment(row) or summary or not any(map(str.isdigit, "".join(row)))


def _names(header: Row, between: list[Row], first: Row) -> list[str]:
    names = [cell.strip() for cell in header]
    if len(names) > len(first):  # split at spaces: "# x y time (ms)"
        joined: list[str] = []
        for name in names[names[0] == "#" :]:
            if joined and _BRACKETED.fullmatch(name):
                joined[-1] += f" {name}"
            else:
                joined.append(name)
        names = joined
    for units in between:
        if _is_units(units, names):
            names = [
                f"{n} ({u.strip(' ()[]')})" if u else n for n, u in zip(names, units, strict=True)
            ]
    names = _trimmed(names)
    return [name or f"Column {i + 1}" for i, name in enumerate(names)]


def _fill(table: Table, rows: Iterator[Row], first_line: int) -> None:
    """Convert in blocks, since two million rows of text would not fit in memory."""
    width = len(table.names)
    blocks: list[list[Floats]] = []
    grouping, count = None, 0
    while block := list(islice(rows, _CELLS_AT_ONCE // width)):
        lines: range | list[int] = range(first_line, first_line + len(block))
        first_line += len(block)
        if set(map(len, block)) != {width} or not all(row[0][:1].isdigit() for row in block):
            block, lines = _tidy(table, block, lines, count)
        count += len(block)
        check_points(max(count, first_line // 3))  # blank rows take time and memory too
        check_values(count * width)
        if not block:
            continue
        cells = list(zip(*block, strict=True))
        if grouping is None:
            grouping = grouping_mark(cells)
        blocks.append([])
        for position, column in enumerate(cells):
            values, bad = parse_column(column, grouping)
            blocks[-1].append(values)
            if bad is not None:
                table.faults.setdefault(
                    position,
                    f"row {lines[bad]} has “{column[bad][:40]}” under “{table.names[position]}”, "
                    "where a number is expected.",
                )
    table.columns = [np.concatenate(parts) for parts in zip(*blocks, strict=True)]
    if table.remarks:
        listed = ", ".join(map(str, table.remarks[:5])) + (", …" if table.remarks[5:] else "")
        table.notes.append(f"Rows that hold a remark and no point were passed over: {listed}.")
    if grouping:
        table.notes.append(f"“{grouping}” in numbers was read as a thousands separator.")


def _ragged(table: Table, fact: str) -> InputError:
    """Under a header that names x and y it is a faulty table. Otherwise it may be anything."""
    named = names_position(table.names)
    return InputError(fact[0].lower() + fact[1:]) if named else unknown_layout(fact)


def _tidy(
    table: Table, block: list[Row], lines: range | list[int], count: int
) -> tuple[list[Row], list[int]]:
    """Pass over blank rows and remarks, and refuse a row with too few or too many values."""
    width = len(table.names)
    due = min(
        width, max(len(row) for row in table.first_rows) if len(table.first_rows) > 1 else width
    )
    kept: list[Row] = []
    kept_lines = []
    for line, row in zip(lines, block, strict=True):
        filled = _trimmed(row)
        if not filled:
            table.blank_before.append(count + len(kept))
        elif not filled[0][:1].isdigit() and (_is_remark(filled) or _is_label(filled, table)):
            table.remarks.append(line)
            table.blank_before.append(count + len(kept))
        elif len(row) < due:
            short = f"Row {line} has {len(row)} of {due} values."
            raise _ragged(table, short + " It may be cut off." * (line == lines[-1]))
        elif len(filled) > width:
            raise _ragged(table, f"Row {line} has {len(filled)} values for {width} columns.")
        else:
            kept.append(filled + [""] * (width - len(filled)))
            kept_lines.append(line)
    return kept, kept_lines
