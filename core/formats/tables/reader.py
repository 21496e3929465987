"""Choose how a table is read: by the examiner's profile, as SVC, or by its header."""

from core.formats.options import TableProfile
from core.formats.recording import Recording
from core.formats.tables.mapping import apply_profile, fits, header_profile
from core.formats.tables.svc import declared_count, read_svc
from core.formats.tables.table import Table


def read_table(
    table: Table, profile: TableProfile | None, format_name: str, ends_in_mid_line: bool = False
) -> Recording:
    if profile is not None and fits(profile, table):
        recording = apply_profile(table, profile, format_name)
        recording.notes.insert(0, "The columns were read as the examiner's profile maps them.")
        return recording
    if (count := declared_count(table)) is not None:
        return read_svc(table, count, ends_in_mid_line)
    return apply_profile(table, header_profile(table), format_name)
