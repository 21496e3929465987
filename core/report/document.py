"""The whole report: its first page, its sections and its record, set as a PDF."""

from datetime import datetime
from itertools import pairwise
from typing import Any

from core.evidence.scale import VerbalScale, finding_title, format_ratio
from core.plurals import counted, listed
from core.records import Examination
from core.report import figures, wording
from core.report.comparison import comparison_section
from core.report.content import Report, Snapshot, scale_of
from core.report.material import known_material, questioned_material
from core.report.movement import facing
from core.report.typeset import typeset
from core.report.wording import day

TITLE = "Report on a handwriting examination"

_LONGEST_RUNNING = 50


def render(report: Report) -> bytes:
    """The same report gives the same bytes."""
    snapshot, case = report.snapshot, report.snapshot.case
    examined = {result.item.id for result in report.results}
    examined |= {result.other_item.id for result in report.results if result.other_item}
    data = {
        **_frame(snapshot),
        "particulars": _particulars(snapshot),
        "correction": snapshot.correction
        and f"This version replaces version {snapshot.version - 1}. Reason: {snapshot.correction}",
        "question": wording.question(report),
        "propositions": wording.case_propositions(report),
        "findings": [_finding(report, result) for result in report.results],
        "unexamined": listed([i.label for i in snapshot.items if i.id not in examined]),
        "limits": wording.main_limits(report),
        "opinion": {
            "level": case.opinion_level,
            "meaning": wording.OPINION_MEANINGS.get(case.opinion_level, ""),
            "text": case.opinion,
            "observations": case.observations,
            "facts": _opinion_facts(snapshot),
        },
        "questioned": questioned_material(report),
        "known": known_material(report),
        "comparisons": [comparison_section(report, result) for result in report.results],
        "kinds": sorted({result.kind for result in report.results}),
        "scales": [_scale(scale) for scale in dict.fromkeys(map(scale_of, report.results))],
        "runs": [_run(report, result) for result in report.examinations],
        "record": _record(report),
        "log-head": snapshot.log_head,
    }
    return typeset(data, snapshot.laboratory.logo, datetime.fromisoformat(snapshot.dated))


def _shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_RUNNING else f"{line[: _LONGEST_RUNNING - 1]}…"


def _few_lines(text: str) -> str:
    lines = [line for line in text.splitlines() if line.strip()]
    return ("\n" if len(lines) <= 3 else " · ").join(lines)


def _frame(snapshot: Snapshot) -> dict[str, Any]:
    laboratory, draft = snapshot.laboratory, not snapshot.issued_by
    reference = _shortened(snapshot.case.reference)
    version = "draft report" if draft else f"report version {snapshot.version}"
    return {
        "title": TITLE,
        "laboratory": laboratory.name,
        "address": _few_lines(laboratory.address),
        "paper": "a4" if laboratory.paper == "A4" else "us-letter",
        "draft": draft,
        "marks": ["Synthetic demonstration"] * snapshot.synthetic + ["Draft, not issued"] * draft,
        "running-title": _shortened(laboratory.name) or TITLE,
        "identifier": f"Case {reference} · {version} · {snapshot.log_head[:12]}",
    }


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


def _finding(report: Report, result: Examination) -> dict[str, Any]:
    ratio, alone = wording.reported_ratio(result), len(report.results) == 1
    panels = facing(report, result)
    return {
        "label": wording.task(result, "a named writer"),
        "headline": wording.headline(report, result),
        "sentence": wording.weight(report, result, ratio) if ratio else result.comparison.grounds,
        "gauge": figures.ratio_gauge(ratio) if ratio and alone else None,
        "ink": figures.ink_figure(panels, columns=4, tallest=52, width=450) if alone else None,
    }


def _opinion_facts(snapshot: Snapshot) -> list[tuple[str, str]]:
    case = snapshot.case
    order = "The software's results were open to the examiner throughout."
    if case.blind:
        order = (
            "Names and scores were withheld until the examiner had recorded an opinion, and were "
            f"revealed on {wording.minute(case.revealed_at)}."
        )
        if snapshot.blind_opinion != case.opinion_level:
            order += (
                f" The opinion was then “{snapshot.blind_opinion}”, and has since been changed."
            )
    review = (
        case.reviewer and f"Signed off by {case.reviewer} on {wording.minute(case.reviewed_at)}."
    )
    return [
        ("Examiner", case.examiner),
        ("Recorded by", case.opinion_by if case.opinion_by != case.examiner else ""),
        ("Order of work", order),
        ("Review", review or "No second examiner has signed off the case as it now stands."),
    ]


def _scale(scale: VerbalScale) -> list[tuple[str, str]]:
    edges = [f"{band.from_ratio:,.10g}" for band in scale.bands]
    spans = [f"{low} to {high}" for low, high in pairwise(edges)]
    supports = [f"{band.support} support" for band in scale.bands]
    return [
        (f"under {edges[0]}", "support for neither proposition"),
        *zip([*spans, f"{edges[-1]} and above"], supports, strict=True),
    ]


def _run(report: Report, result: Examination) -> tuple[str, ...]:
    ratios = result.comparison.ratios
    superseded = all(result.id != standing.id for standing in report.results)
    return (
        str(result.id),
        f"{result.run_at[:10]} {result.run_at[11:16]}",
        wording.task(result, report.name(result.writer)) + " (superseded)" * superseded,
        finding_title(result.comparison, pair=result.mode == "pair"),
        wording.score_text(result.comparison.score),
        format_ratio(ratios[0].log10_lr) if ratios else "none",
    )


def _record(report: Report) -> list[tuple[str, Any]]:
    snapshot = report.snapshot
    searches = sum(result.mode == "search" for result in report.examinations)
    others = counted(len(report.examinations) - searches, "other comparison")
    return [
        (
            "Runs in this case",
            f"{searches:,} {'search' if searches == 1 else 'searches'}, {others}.",
        ),
        ("Software", f"This report was set by InkTrace {snapshot.software}."),
        *((f"Result {result.id}", _provenance(result)) for result in report.results),
        (
            "Issued by",
            snapshot.issued_by and f"{snapshot.issued_by}, {wording.minute(snapshot.dated)}.",
        ),
        ("Audit log", f"{snapshot.log_entries:,} entries when this report was made."),
    ]


def _provenance(result: Examination) -> str:
    calibrations = sorted({ratio.calibration for ratio in result.comparison.ratios})
    facts = (
        f"Run by {result.run_by} with InkTrace {result.software}",
        f"{result.kind} method {result.method_version}",
        f"model {result.model}",
        calibrations and f"calibration {listed(calibrations)}",
        result.population_writers and counted(result.population_writers, "population writer"),
    )
    return "; ".join(str(fact) for fact in facts if fact) + "."
