"""Writing that was taken on the dashboard's pad. Its event log is kept as the original."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from core.casework import gallery
from core.casework.cases import items
from core.casework.gallery.enrolment import enrol
from core.casework.workspace import Workspace
from core.errors import InputError
from core.formats.source import Source
from core.ink.details import Details, Kind
from core.records import CaseItem, SampleRecord

_MARK = "capture"


def _source(log: bytes, kind: Kind, details: Details, writer: str = "") -> Source:
    # The time comes first, since a sample's card shows only the beginning of its name.
    name = f"{datetime.now(UTC):%H.%M.%S UTC %Y-%m-%d} {_MARK}.json"
    return Source(name, partial(bytes, log), writer, kind, details)


def enrol_capture(
    workspace: Workspace,
    log: bytes,
    writer: str,
    kind: Kind,
    details: Details,
    *,
    population: bool = False,
) -> None:
    """As request writing. Raises `InputError` where it is refused."""
    source = _source(log, kind, replace(details, origin="request"), writer)
    # The writer is waiting to write again, so any refit is left to the next comparison.
    for result in enrol(workspace, [source], population=population, fit=False):
        if result.status == "refused":
            raise InputError(result.reason)


def is_population_writer(workspace: Workspace, writer: str) -> bool | None:
    """None for a name that is not enrolled yet."""
    try:
        return gallery.writer_named(workspace, writer).population
    except InputError:
        return None


def captured(workspace: Workspace, writer: str, kind: Kind, session: str) -> list[SampleRecord]:
    """What this writer has written on the pad so far, in this session."""
    try:
        code = gallery.writer_named(workspace, writer).code
    except InputError:
        return []
    return [
        record
        for record in gallery.samples_of(workspace, code)
        if _MARK in record.file_name and record.kind == kind and record.details.session == session
    ]


def start_trial(workspace: Workspace, log: bytes, kind: Kind, details: Details) -> CaseItem:
    """Make the writing the questioned item of a draft case; the same writing, of the same one."""
    source = _source(log, kind, details)
    token = f"capture {source.load().samples[0].sha256}"
    return items.start_case_with(workspace, source, token=token)
