"""The copies and groups among a case's items: one table and one figure, however many there are."""

from collections import defaultdict
from collections.abc import Iterator

from core.charts import palette
from core.charts.panel import Panel
from core.charts.sheet import Sheet
from core.grouping.findings import COPIES, LEAD, NAMES, Findings
from core.grouping.frozen import CaseFindings
from core.grouping.result import Group
from core.plurals import counted, listed, spans
from core.records import Look
from core.report import figures
from core.report.blocks import Block, Bullets, Column, Figure, Heading, Listing, Paragraph
from core.report.content import Report
from core.report.wording import day

TITLE = "Copies and groups among the items"
GROUPS_DRAWN = 7
COPIES_DESCRIBED = 4
"""A recording with more copies than this gets one sentence for them all."""

_METHODS = {
    "signature": (
        "The signatures were first sorted by form, each form under a letter. Within a form, every "
        "signature was compared with every other in pace, steadiness, size and, where they were "
        "recorded, pressure and pen angles."
    ),
    "text": (
        "Every text was compared with every other in its style, measured against other writers "
        "who were recorded in the same way."
    ),
}
_JOINING = (
    "Items were put in one group if their average likeness passed a threshold. The threshold "
    "allows for the fact that, among many items, some look alike by chance."
)


def first_page(report: Report) -> list[Block]:
    """The findings in a sentence or two, with their main limit."""
    blocks: list[Block] = []
    for found in report.snapshot.groupings:
        findings = found.at()
        lead = "A group is a lead, and is no finding that one person wrote its items."
        sentences = [*findings.summary(), lead * bool(findings.numbered), found.outdated]
        text = " ".join(filter(None, [*sentences, f"See “{TITLE}”."]))
        blocks.append(Paragraph(text, "The items compared with each other:", "software"))
    return blocks


def section(report: Report) -> list[Block]:
    """Nothing where the items were not grouped."""
    blocks: list[Block] = [Heading(TITLE)] if report.snapshot.groupings else []
    for found in report.snapshot.groupings:
        findings, frozen = found.at(), found.frozen
        kind, grouped = frozen.grouping.kind, bool(frozen.grouping.errors)
        known = f" and among {counted(frozen.known_searched, 'known sample')}"
        method = [
            f"On {day(frozen.run_at)}, InkTrace {frozen.software} searched for copies among "
            f"{spans(findings.labels)}{known * bool(frozen.known_searched)}.",
            *[_METHODS[kind], _JOINING, _threshold(frozen.threshold)] * grouped,
        ]
        limits = [
            found.outdated,
            *findings.limits(),
            COPIES * bool(frozen.grouping.copies or findings.known_copies),
            "A heavily edited copy can be missed, and so can one whose original is not here.",
            LEAD * grouped,
            NAMES * (kind == "signature"),
            findings.unplaced_sentence(),
            " ".join(findings.error_sentences()),
        ]
        blocks += [
            Paragraph(" ".join(findings.summary()), style="software"),
            Paragraph(" ".join(method)),
        ]
        if findings.of_note:
            blocks += [_table(findings), *_figure(report, found, findings)]
        blocks.append(Bullets([limit for limit in limits if limit]))
    return blocks


def _threshold(threshold: float) -> str:
    if not threshold:
        return "The threshold was the software's default."
    way = "stricter" if threshold > 0 else "more lenient"
    return f"The examiner chose a threshold {abs(threshold):g} {way} than the software's default."


def _table(findings: Findings) -> Listing:
    sentences: dict[int, list[str]] = defaultdict(list)
    for member, sentence in _copies(findings):
        sentences[member].append(sentence)

    def remarks(group: Group) -> str:
        lines = [sentence for member in group.members for sentence in sentences[member]]
        if writers := findings.writers.get(group):
            lines.append(f"The known writing of {listed(writers)} falls here.")
        return "\n".join(lines)

    def labels(members: tuple[int, ...] | list[int]) -> str:
        return spans(findings.labels[member] for member in members)

    rows = [
        (
            str(group.number or "None"),
            findings.signature_of(group.tree),
            f"{len(group.members):,}",
            labels(group.members),
            remarks(group),
        )
        for group in findings.of_note
    ]
    if findings.alone:
        rows.append(
            ("None", "", f"{len(findings.alone):,}", labels(findings.alone), "Each on its own.")
        )
    columns = [
        *(Column("Group", 0.8), Column("Form", 0.7), Column("Count", 0.8, "number")),
        *(Column("Items", 3.4), Column("Copies and known writing", 4.6)),
    ]
    if findings.grouping.kind == "text":
        return Listing([columns[0], *columns[2:]], [(row[0], *row[2:]) for row in rows])
    return Listing(columns, rows)


def _copies(findings: Findings) -> Iterator[tuple[int, str]]:
    """Sentences on the copies, also of known samples, each with a member that it concerns."""
    sets = defaultdict(list)
    for pair in findings.grouping.copies:
        sets[findings.grouping.copy_of[pair.later]].append(pair)
    for first, pairs in sets.items():
        if len(pairs) <= COPIES_DESCRIBED:
            yield from ((first, findings.copy_sentence(pair)) for pair in pairs)
            continue
        labels = spans(findings.labels[m] for pair in pairs for m in (pair.earlier, pair.later))
        how = "some with changes" if any(pair.changes for pair in pairs) else "unchanged"
        yield first, f"{labels} are one recording, {how}."
    for known in findings.known:
        for member in known.finding.copies:
            yield member, f"{findings.labels[member]} is the same recording as {known.title}."


def _figure(report: Report, found: CaseFindings, findings: Findings) -> list[Figure]:
    columns = 4 if findings.grouping.kind == "signature" else 2
    drawn = findings.of_note[:GROUPS_DRAWN]
    panels = [
        Panel(
            exhibit.label,
            report.samples[exhibit.part.sample],
            caption=f"group {group.number}" if group.number else "",
            colour=palette.QUESTIONED,
            row=row,
            left_out=~report.kept[exhibit.part],
        )
        for row, group in enumerate(drawn)
        for exhibit in (found.frozen.exhibits[member] for member in group.members[:columns])
    ]
    caption = (
        "The groups" if len(drawn) == len(findings.of_note) else f"The {len(drawn)} largest groups"
    ) + f", one in each row, with at most {columns} of its items."
    return figures.sheet_figures(
        Sheet(panels, Look(scale="fitted"), columns=columns, highest_writing=17), caption
    )
