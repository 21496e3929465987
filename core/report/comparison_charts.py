"""The examiner's own comparison charts, and the exhibits on paper."""

from core.charts.composition import sheet_of
from core.plurals import counted, spans
from core.records import Scan
from core.report import figures
from core.report.blocks import Block, Column, Heading, Listing, Paragraph
from core.report.content import Report

_FILES = (Column("Item", 0.9), Column("File", 3.9), Column("SHA-256", 6.5, "digest"))


def section(report: Report) -> list[Block]:
    """The charts that the examiner chose, drawn exactly as on the screen."""
    snapshot = report.snapshot
    shown = [chart for chart in snapshot.charts if chart.in_report]
    blocks: list[Block] = []
    if snapshot.charts:
        others = len(snapshot.charts) - len(shown)
        words = [
            "The examiner made these charts, and the numbered observations are the examiner's own. "
            "They play no part in any score or ratio." * bool(shown),
            "Where a detail or a mark recurs in several samples, the software may have proposed "
            "its place, for the examiner to accept or correct." * bool(shown),
            f"The case also holds {counted(others, 'chart')} that the examiner chose not to show."
            * bool(others),
        ]
        blocks += [Heading("Comparison charts"), Paragraph(" ".join(filter(None, words)))]
    for chart in shown:
        blocks += figures.sheet_figures(sheet_of(chart, report.chart_contents), chart.title)
    uncompared = [e for e in snapshot.charted if e.writer and e.sample not in report.known_labels]
    if uncompared:
        labels = spans(exhibit.label for exhibit in uncompared)
        rows = [(e.label, e.file_name, report.samples[e.sample].sha256) for e in uncompared]
        blocks += [
            Paragraph(f"No finding of the software in this report rests on {labels}."),
            Listing(_FILES, sorted(rows, key=lambda row: int(row[0][1:]))),
        ]
    if snapshot.scans:
        blocks += [
            Heading("Exhibits on paper"),
            Paragraph(
                "These are scans or photographs. They record no movement, and the software did not "
                "score them."
            ),
            Listing(
                _FILES, [(scan.label, _described(scan), scan.sha256) for scan in snapshot.scans]
            ),
        ]
    return blocks


def _described(scan: Scan) -> str:
    resolution = f"stated as {scan.dpi:g} dots an inch" if scan.dpi else "resolution not stated"
    role = "questioned" if scan.questioned else "known"
    facts = (scan.file_name, scan.description, role, resolution, scan.crop and "shown cropped")
    return ", ".join(filter(None, facts))
