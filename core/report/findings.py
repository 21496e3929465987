"""The software's findings in words, each under the pair of propositions that it weighs."""

from collections.abc import Callable, Iterable

from core.evidence.scale import propositions, statement
from core.plurals import spans
from core.records import Examination
from core.report import wording
from core.report.blocks import Block, Bullets, Column, Facts, Heading, Listing, Paragraph
from core.report.content import Report, is_comparable, names_writer, scale_of
from core.results import Alternative

TITLE = "The software's findings"
IN_SENTENCES = 6
"""More ratios than this under one pair of propositions are given as a table."""


def section(report: Report) -> list[Block]:
    """Nothing where nothing was compared."""
    if not report.results:
        return []
    weighed: dict[tuple[str | None, Alternative], list[Examination]] = {}
    unweighed = []
    for result in report.results:
        if ratio := wording.reported_ratio(result):
            weighed.setdefault((result.writer, ratio.alternative), []).append(result)
        else:
            unweighed.append(result)
    blocks: list[Block] = [Heading(TITLE)]
    for (writer, alternative), results in weighed.items():
        name = writer and report.name(writer)
        first, second = propositions(alternative, name, "the item")
        kind = "Signatures" if alternative == "simulation" else "Text"
        blocks += [
            Heading(f"{kind} compared with {name or 'another questioned item'}", 2),
            Facts([("First proposition", first), ("Second proposition", second)]),
            *_weighed(report, results),
        ]
    if unweighed:
        blocks.append(Heading("Comparisons that give no ratio", 2))
        said = by_subject(
            report, unweighed, lambda r: [f"{wording.title(r)}. {r.comparison.grounds}"]
        )
        blocks += [Paragraph(text, f"{subject}:", "software") for subject, text in said]
    if lines := [*changes_since(report), *cautions(report)]:
        blocks += [Heading("Cautions", 2), Bullets(lines)]
    return blocks


def _weighed(report: Report, results: list[Examination]) -> list[Block]:
    def label(result: Examination) -> str:
        other = f" and {result.other_item.label}" if result.other_item else ""
        return result.item.label + other + " (search)" * (result.mode == "search")

    if len(results) > IN_SENTENCES:
        rows = [(label(result), wording.finding(result)) for result in results]
        return [Listing((Column("Item"), Column("Finding", 5)), rows)]
    return [
        Paragraph(
            sentence(report, result), f"{label(result)}: {wording.title(result)}.", "software"
        )
        for result in results
    ]


def sentence(report: Report, result: Examination) -> str:
    """The result's ratio in words, or else why it has none."""
    if ratio := wording.reported_ratio(result):
        writer = result.writer and report.name(result.writer)
        return statement(ratio, writer, scale_of(result), result.item.label)
    return result.comparison.grounds


def by_subject(
    report: Report, results: Iterable[Examination], said: Callable[[Examination], Iterable[str]]
) -> list[tuple[str, str]]:
    """Each thing that is `said` of any result once, after the items and writer that it concerns."""
    concerned: dict[tuple[str, str], list[str]] = {}
    for result in results:
        if result.other_item:
            other = f"compared with {result.other_item.label}"
        elif names_writer(result):
            other = f"compared with {report.name(result.writer)}"
        else:
            other = "in the search"
        for text in said(result):
            concerned.setdefault((other, text), []).append(result.item.label)
    return [(f"{spans(labels)} {other}", text) for (other, text), labels in concerned.items()]


def cautions(report: Report) -> list[str]:
    """Of the comparisons that mean something. Those of a search's unnamed leader are annexed."""

    def messages(result: Examination) -> list[str]:
        comparison = result.comparison
        return [c.message for c in comparison.cautions if c.message != comparison.copy_notice]

    bearing = filter(is_comparable, report.results)
    return [f"{subject}: {text}" for subject, text in by_subject(report, bearing, messages)]


def changes_since(report: Report) -> list[str]:
    """What has happened since a comparison that its result does not allow for."""

    def changes(result: Examination) -> Iterable[str]:
        if result.id in report.snapshot.older_than_item:
            yield "The item's selections or details were changed after it was compared."
        if refiled := report.refiled(result):
            yield (
                f"{spans(refiled)} served as this writer's known writing, and the laboratory no "
                "longer files it as such. The finding cannot be relied on."
            )

    return [f"{subject}: {text}" for subject, text in by_subject(report, report.results, changes)]
