"""Scans and photographs of paper, as exhibits of one case. No engine ever sees them."""

from core.casework.cases import touch
from core.casework.cases.amendment import differences, merged
from core.casework.gallery import erasure
from core.casework.workspace import Workspace
from core.charts.scans import upright
from core.errors import ConflictError, InputError
from core.records import Scan
from core.store import charts, reports, scrubbing
from core.store.packing import digest

LEAST_DPI, MOST_DPI = 20, 20_000


def scans_of(workspace: Workspace, case: int) -> list[Scan]:
    """Oldest first."""
    with workspace.reading() as connection:
        return charts.scans(connection, case)


def get_scan(workspace: Workspace, scan: int) -> Scan:
    with workspace.reading() as connection:
        return charts.scan(connection, scan)


def scan_file(workspace: Workspace, scan: int) -> bytes:
    """The original, byte for byte."""
    with workspace.reading() as connection:
        return charts.scan_file(connection, scan)


def attach_scan(workspace: Workspace, case: int, file_name: str, data: bytes) -> Scan:
    """Keep a PNG, JPEG or TIFF file with the case. Attaching it again gives the same exhibit."""
    try:
        width, height = upright(data).size
    except InputError as error:
        raise InputError(f"{file_name} cannot be attached: {error}") from error
    sha256 = digest(data)
    with workspace.changing() as change:
        for held in charts.scans(change.connection, case):
            if (held.sha256, held.file_name) == (sha256, file_name):
                return held
        touch(change, case)
        scan = Scan(
            id=change.new_ids("scan")[0],
            case=case,
            label=f"P{change.new_ids(f'scan of case {case}')[0]}",
            file_name=file_name,
            sha256=sha256,
            width=width,
            height=height,
            added_at=change.time,
        )
        charts.save_scan(change, scan, data)
        change.log("attached scan", {"scan": scan.id, "sha256": sha256}, case=case)
    return scan


def amend_scan(workspace: Workspace, seen: Scan, edited: Scan) -> Scan:
    """Save the description, role, resolution or crop in which `edited` differs from `seen`."""
    if edited.dpi is not None and not LEAST_DPI <= edited.dpi <= MOST_DPI:
        raise InputError(f"A resolution lies between {LEAST_DPI} and {MOST_DPI:,} dots an inch.")
    with workspace.changing() as change:
        before = charts.scan(change.connection, seen.id)
        after = merged(seen, edited, before)
        if wording := differences(before, after):
            touch(change, after.case)
            charts.save_scan(change, after)
            change.log("amended scan", {"scan": after.id}, case=after.case, wording=wording)
    return after


def remove_scan(workspace: Workspace, scan_id: int) -> None:
    """Erase a scan that no chart shows and no issued report lists. The log keeps its hash."""
    with workspace.changing() as change:
        connection = change.connection
        scan = charts.scan(connection, scan_id)
        for chart in charts.of_case(connection, scan.case):
            if any(cell.scan == scan_id for cell in chart.cells):
                raise ConflictError(f"{scan.label} is shown in “{chart.title}”. Take it out first.")
        if any(scan.sha256 in issued.facts for issued in reports.versions(connection, scan.case)):
            raise ConflictError(f"An issued report lists {scan.label}, so it stays with the case.")
        touch(change, scan.case)
        charts.delete_scan(change, scan_id)
        scrubbing.note_erasure(change)
        change.log("removed scan", {"scan": scan_id, "sha256": scan.sha256}, case=scan.case)
    erasure.finish(workspace)
