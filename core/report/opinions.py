"""The examiner's own words, and the page on which they sign."""

from collections.abc import Sequence
from dataclasses import replace

from core.plurals import listed, spans
from core.records import Opinion
from core.report.blocks import Block, Facts, Heading, Paragraph, Signing
from core.report.content import Report
from core.report.topics import Entry, counterpart
from core.report.wording import minute

_BLIND = "Before the results were revealed:"


def section(report: Report, entries: Sequence[Entry]) -> list[Block]:
    """Each opinion with its reasons. A blind one that was later changed stands beside it."""
    case = report.snapshot.case
    heading = Heading("The examiner's observations and opinions")
    if not (case.opinions or case.observations or case.blind_opinions):
        return [heading, Paragraph("None are recorded.")]
    scales = list({given.scale: None for given in case.opinions if given.level})
    order = "The software's results were open to the examiner throughout."
    if case.blind:
        order = (
            "The dashboard withheld names and scores until the examiner had recorded an opinion, "
            f"and revealed them on {minute(case.revealed_at)}."
        )
    blocks: list[Block] = [
        heading,
        Paragraph(
            "The framed text is the examiner's own. The software derives no opinion from a ratio. "
            + f"Levels of opinion are on {listed(scales)}. " * bool(scales)
            + order * bool(report.results)
        ),
    ]
    if case.observations or case.blind_observations:
        blocks += [
            Heading("Observations", 3),
            Paragraph(case.observations or "Withdrawn.", style="examiner"),
        ]
        if case.blind and case.blind_observations != case.observations:
            blocks.append(Paragraph(case.blind_observations or "None.", _BLIND, "examiner"))
    alike: dict[tuple[object, ...], list[Entry]] = {}
    for entry in entries:
        topic, words = entry.topic, (_words(entry.opinion), _words(entry.blind_opinion))
        if any(map(any, words)):
            alike.setdefault((topic.item is None, replace(topic, item=None), words), []).append(
                entry
            )
    for group in alike.values():
        blocks += [Heading(f"Opinion on {_subject(report, group)}", 3), *_opinion(report, group[0])]
    return blocks if alike else [*blocks, Paragraph("No opinion is recorded.")]


def _words(opinion: Opinion) -> tuple[str, str]:
    return opinion.level, opinion.reasons


def _subject(report: Report, group: Sequence[Entry]) -> str:
    topic = group[0].topic
    if topic.item is None:
        return "the whole case"
    items = spans(report.labels[entry.topic.item] for entry in group if entry.topic.item)
    if topic.other_item:
        return f"{items}, compared with {report.labels[topic.other_item]}"
    writer = counterpart(topic, report.labels, report.snapshot.names)
    return f"{items}, as to {writer}" if writer else items


def _opinion(report: Report, entry: Entry) -> list[Block]:
    def framed(opinion: Opinion, when: str = "") -> Paragraph:
        lead = f"{when} {opinion.level and f'{opinion.level}.'}".strip()
        text = "\n".join(filter(None, (opinion.meaning, opinion.reasons)))
        return Paragraph(text or ("" if opinion.level else "No opinion."), lead, "examiner")

    given, blind = entry.opinion, entry.blind_opinion
    if not report.snapshot.case.blind:
        return [framed(given)]
    if _words(given) == _words(blind):
        note = "This was recorded before the results were revealed, and is unchanged."
        return [framed(given), Paragraph(note, style="note")]
    return [framed(blind, _BLIND), framed(given, "After the results were revealed:")]


def signing_section(report: Report) -> list[Block]:
    """Qualifications, review, the laboratory's declaration and the lines to sign."""
    case, declaration = report.snapshot.case, report.snapshot.laboratory.declaration
    review = "No second examiner has signed off the case as it now stands."
    people = [("Examiner", case.examiner)]
    if case.reviewer:
        account = case.reviewer_account not in ("", case.reviewer)
        who = case.reviewer + f", signed in as {case.reviewer_account}," * account
        review = f"Signed off by {who} on {minute(case.reviewed_at)}."
        people.append(("Reviewer", case.reviewer))
    return [
        Heading("Declaration and signature" if declaration else "Signature"),
        Facts(
            [
                ("Examiner", case.examiner or "Not stated."),
                ("Qualifications", case.qualifications or "Not stated."),
                ("Review", review),
            ]
        ),
        Paragraph(declaration),
        Signing(people),
    ]
