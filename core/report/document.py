"""The whole report: a short main part that the examiner signs, and a technical annex."""

from collections.abc import Callable

from core.report import (
    comparison,
    comparison_charts,
    findings,
    many_items,
    material,
    method,
    opinions,
    summary,
    topics,
)
from core.report.blocks import Block, Document
from core.report.content import Report, Snapshot
from core.report.wording import day

TITLE = "Report on a handwriting examination"

CASE_SECTIONS: tuple[Callable[[Report], list[Block]], ...] = (
    comparison_charts.section,
    many_items.section,
)
"""Sections about the case as a whole, which follow the opinions. Each may be empty."""

_LONGEST_RUNNING = 50


def compose(report: Report, *, editable: bool = False) -> Document:
    """Everything that the report says. An `editable` copy of an issued one says that it is so."""
    snapshot, laboratory = report.snapshot, report.snapshot.laboratory
    entries = topics.entries(snapshot.case, snapshot.items, report.results)
    exhibits, exhibits_in_detail = material.sections(report)
    draft = not snapshot.issued_by
    version = "draft report" if draft else f"report version {snapshot.version}"
    marks = {
        "Synthetic demonstration": snapshot.synthetic,
        "Draft, not issued": draft,
        "Editable copy: the issued PDF is the record": editable and not draft,
    }
    reference = _shortened(snapshot.case.reference)
    return Document(
        title=TITLE,
        laboratory=laboratory.name,
        address=_few_lines(laboratory.address),
        logo=laboratory.logo,
        paper=laboratory.paper,
        dated=snapshot.dated,
        draft=draft,
        marks=[mark for mark, holds in marks.items() if holds],
        running_title=_shortened(laboratory.name) or TITLE,
        identifier=f"Case {reference} · {version} · {snapshot.log_head[:12]}",
        particulars=_particulars(snapshot),
        main=[
            *summary.section(report, entries),
            *exhibits,
            *opinions.section(report, entries),
            *(block for section in CASE_SECTIONS for block in section(report)),
            *findings.section(report),
            *opinions.signing_section(report),
        ],
        annex_title="Technical annex",
        annex=[*exhibits_in_detail, *comparison.sections(report), *method.section(report)],
        ending="End of report",
    )


def _shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_RUNNING else f"{line[: _LONGEST_RUNNING - 1]}…"


def _few_lines(text: str) -> str:
    lines = [line for line in text.splitlines() if line.strip()]
    return ("\n" if len(lines) <= 3 else " · ").join(lines)


def _particulars(snapshot: Snapshot) -> list[tuple[str, str]]:
    case = snapshot.case
    issued = f"{day(snapshot.dated)}, version {snapshot.version}"
    return [
        ("Case", case.reference),
        ("Requested by", case.requester or "Not stated"),
        ("Opened", day(case.opened_at)),
        ("Examiner", case.examiner or "Not stated"),
        ("Reviewer", case.reviewer or "Not reviewed"),
        ("Issued", issued) if snapshot.issued_by else ("Draft of", day(snapshot.dated)),
    ]
