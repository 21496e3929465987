"""The sheets of an XLSX workbook, as rows of text."""

import io
import re
from collections.abc import Iterator

from core.errors import InputError
from core.formats.archive import Archive
from core.formats.limits import MAX_VALUES, MAX_WORKBOOK_BYTES, check_count
from core.formats.tables.rows import Row

_COLUMN = re.compile(rb"""r\s*=\s*["']([A-Za-z]+)\d""")
_ROW = re.compile(rb"""(?:r|uniqueCount)\s*=\s*["'][A-Za-z]*(\d{4,20})""")


def sheet_rows(data: bytes) -> dict[str, Iterator[Row]]:
    """The rows of each visible sheet that holds anything."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    _check_extent(Archive(data))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in shown]
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the Rust parser is no Exception
        raise InputError(
            "it is a workbook that InkTrace cannot open. Save it anew as XLSX or CSV."
        ) from error
    return {
        sheet.name: (
            [_cell_text(cell) for cell in row] for row in sheet.iter_rows(preserve_errors=True)
        )
        for sheet in sheets
        if sheet.height
    }


def _check_extent(archive: Archive) -> None:
    """The parser fills the whole rectangle up to the farthest cell, and dies if it cannot."""
    if "xl/workbook.xml" not in archive.names():
        raise InputError(
            "it is a document in which InkTrace finds no ink. Save a table as XLSX or CSV."
        )
    if sum(map(archive.size, archive.names())) > MAX_WORKBOOK_BYTES:
        raise InputError(
            f"it unpacks to more than the limit of {MAX_WORKBOOK_BYTES >> 20} MB a workbook. "
            "Save it as CSV."
        )
    cells = 0
    for name in archive.names():
        if name.endswith(".xml"):
            xml = archive.read(name, MAX_WORKBOOK_BYTES)
            rows = max((int(match[1]) for match in _ROW.finditer(xml)), default=999)
            letters = {match[1].upper() for match in _COLUMN.finditer(xml)}
            cells += rows * max(map(_column_number, letters), default=1)
    check_count(cells, MAX_VALUES, "cells, up to the farthest one in use")


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**i for i, letter in enumerate(letters[:-8:-1]))


def _cell_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
