"""Choose how a table is read: by the examiner's profile, as SVC, or by its header."""

from dataclasses import replace

import numpy as np

from core.errors import InputError
from core.formats.options import TableProfile
from core.formats.recording import Recording
from core.formats.tables.headers import names_position
from core.formats.tables.mapping import (
    apply_profile,
    described,
    fits,
    header_profile,
    suggest_profile,
    unknown_columns,
)
from core.formats.tables.svc import declared_count, is_svc, read_svc, svc_profile
from core.formats.tables.table import Table, find_table
from core.formats.tables.unclear import UnclearTableError, weigh_unknown
from core.formats.tables.workbook import sheet_rows


def read_table(
    table: Table, profile: TableProfile | None, ends_in_mid_line: bool = False
) -> Recording:
    count = declared_count(table)
    if ends_in_mid_line:
        check_complete(table, count)
    if profile is not None and fits(profile, table):
        recording = apply_profile(table, profile)
        recording.notes.insert(0, described(profile))
        return recording
    if count is not None and is_svc(table):
        return read_svc(table, count)
    recording = apply_profile(table, header_profile(table))
    weigh_unknown(recording, unknown_columns(table, recording.unused))
    return recording


def first_profile(table: Table) -> TableProfile:
    """How the table is read without a mapping, for the examiner to start from."""
    if declared_count(table) is not None and is_svc(table):
        return svc_profile(table)
    given = {name: table.layout[name] for name in ("y_axis", "unit") if name in table.layout}
    return replace(suggest_profile(table), **given)


def check_complete(table: Table, count: int | None) -> None:
    """Many sound files lack a last line end, so it takes a second sign to refuse one."""
    if count is not None and count > len(table) + 1:
        raise InputError(f"it is cut off in point {len(table)} of the {count} that it announces.")
    if len(table) > 1 and np.isnan(table.columns[-1]).argmax() == len(table) - 1:
        raise InputError("its last row lacks a value and a line end, so it may be cut off.")


def sheet_tables(data: bytes) -> dict[str, Table]:
    tables = {sheet: find_table(rows) for sheet, rows in sheet_rows(data).items()}
    return {
        sheet: replace(table, format="XLSX") for sheet, table in tables.items() if table is not None
    }


def read_sheets(tables: dict[str, Table], profile: TableProfile | None) -> list[Recording]:
    """Each sheet of points is a sample. Sheets of other figures are passed over."""
    recordings, unclear = [], None
    for sheet, table in tables.items():
        try:
            recordings.append(read_table(table, profile))
        except UnclearTableError as error:
            if names_position(table.names):
                raise
            unclear = error
        else:
            if len(tables) > 1:
                recordings[-1].notes.append(f"Read from the sheet “{sheet}”.")
    if not recordings:
        raise unclear or InputError("InkTrace finds no ink in it, and no table of points.")
    return recordings
