"""The first page, for a reader who may read no other."""

from collections.abc import Iterator, Sequence

from core.evidence.opinion_scale import UNSUITABLE
from core.evidence.scale import DISGUISE, NOT_A_PROBABILITY, propositions, ratio_text
from core.plurals import counted, spans
from core.report import findings, many_items, wording
from core.report.blocks import Block, Bullets, Column, Heading, Listing, Paragraph
from core.report.content import Report, names_writer
from core.report.topics import Entry, counterpart
from core.results import Alternative

ROWS_APART = 8
"""A longer table joins the items that have the same writer, opinion and finding."""
REMARKS_SHOWN = 4


def section(report: Report, entries: Sequence[Entry]) -> list[Block]:
    """The question, one table of opinions and findings, and the main limits."""
    snapshot = report.snapshot
    correction = (
        f"This version replaces version {snapshot.version - 1}. Reason: {snapshot.correction}"
    )
    blocks: list[Block] = [Paragraph(correction, style="warning")] if snapshot.correction else []
    blocks += [
        Heading("Question", 3),
        Paragraph(snapshot.case.question or _question(report, entries)),
        Heading("Opinions and findings", 3),
        _table(report, entries),
        *many_items.first_page(report),
    ]
    for entry in entries:
        if entry.topic.item is None and entry.opinion.reasons:
            blocks.append(Paragraph(entry.opinion.reasons, "On the whole case:", "examiner"))
    blocks += [Paragraph(note, style="note") for note in _notes(report, entries) if note]
    if unaddressed := _unaddressed(report):
        blocks += [Heading("Propositions that no ratio addresses", 3), *unaddressed]
    if limits := list(_limits(report, entries)):
        blocks += [Heading("Main limits", 3), Bullets(limits)]
    return blocks


def _question(report: Report, entries: Sequence[Entry]) -> str:
    """What the table answers, so the page cannot ask about one person and answer for another."""
    asked: dict[str, list[str]] = {}
    for entry in entries:
        topic, result = entry.topic, entry.result
        if topic.item is None:
            continue
        searched = result is not None and result.mode == "search"
        if topic.other_item:
            form = f"Did one person write {{}} and {report.labels[topic.other_item]}?"
        elif topic.writer and (not searched or topic.writer == report.snapshot.case.suspect):
            form = f"Did {report.name(topic.writer)} write {{}}?"
        elif topic.person:
            form = f"Did {topic.person} write {{}}?"
        else:
            form = "Did any of the known writers write {}?" if searched else "Who wrote {}?"
        asked.setdefault(form, []).append(report.labels[topic.item])
    return " ".join(spans(labels).join(form.rsplit("{}", 1)) for form, labels in asked.items())


def _table(report: Report, entries: Sequence[Entry]) -> Listing:
    joined: dict[tuple[object, ...], list[Entry]] = {}
    for entry in entries:
        alike = (_compared_with(report, entry), _opinion(report, entry), _title(entry))
        apart = len(entries) <= ROWS_APART or entry.topic.item is None
        joined.setdefault((*alike, entry.topic if apart else None), []).append(entry)
    columns = (
        Column("Item", 1.5),
        Column("Writer", 2.1),
        Column("The examiner's opinion", 2.6),
        Column("The software's finding", 3.6),
    )
    return Listing(
        columns,
        [
            (
                _items(report, group),
                _compared_with(report, group[0]),
                _opinion(report, group[0]),
                _title(group[0]) + _ratios(group),
            )
            for group in joined.values()
        ],
    )


def _items(report: Report, group: Sequence[Entry]) -> str:
    items = [report.items[entry.topic.item] for entry in group if entry.topic.item]
    if len(items) == 1 and items[0].exhibit:
        return f"{items[0].label} ({items[0].exhibit})"
    return spans(item.label for item in items) or "Whole case"


def _compared_with(report: Report, entry: Entry) -> str:
    topic, result = entry.topic, entry.result
    if topic.other_item:
        return f"The writer of {report.labels[topic.other_item]}"
    if result and result.mode == "search":
        search = f"search of {counted(result.writers_searched, 'writer')}"
        return f"{report.name(topic.writer)}, from a {search}" if topic.writer else f"A {search}"
    return counterpart(topic, report.labels, report.snapshot.names) or "None named" * bool(
        topic.item
    )


def _opinion(report: Report, entry: Entry) -> str:
    given, blind = entry.opinion, entry.blind_opinion
    words = given.level or ("Given in words only" if given.reasons else "None recorded")
    if entry.topic.item is None:
        words += ", as qualified below" * bool(given.level and given.reasons)
    elif words == "None recorded" and any(
        o.topic.item is None for o in report.snapshot.case.opinions
    ):
        words = "See the whole case"
    if report.snapshot.case.blind and given.level != blind.level:
        return f"{words}. Before the results were revealed: {blind.level or 'none'}"
    return words


def _title(entry: Entry) -> str:
    if entry.result:
        return wording.title(entry.result)
    return "" if entry.topic.item is None else "Not compared with known recordings"


def _ratios(group: Sequence[Entry]) -> str:
    found = (wording.reported_ratio(entry.result) for entry in group if entry.result)
    texts = [ratio_text(r) for r in sorted(filter(None, found), key=lambda r: r.log10_lr)]
    if len(set(texts)) > 1:
        return f" (ratios from {texts[0]} to {texts[-1]})"
    return f" (ratio {texts[0]})" if texts else ""


def _notes(report: Report, entries: Sequence[Entry]) -> Iterator[str]:
    """What the table's levels mean, and which propositions its ratios weigh."""
    opinions = [entry.opinion for entry in entries if entry.topic.item]
    meanings = {f"“{given.level}”: {given.meaning}": None for given in opinions if given.meaning}
    yield " ".join(meanings)
    if not report.snapshot.case.opinions:
        yield ("The examiner has recorded no opinion. The software's finding is not an opinion.")
    weighed = [(r, ratio) for r in report.results if (ratio := wording.reported_ratio(r))]
    writers = {result.writer for result, _ in weighed if not result.other_item}
    writer = report.name(writers.pop()) if len(writers) == 1 else "the named writer"
    pairs: dict[tuple[bool, Alternative], list[str]] = {}
    for result, ratio in weighed:
        pairs.setdefault((bool(result.other_item), ratio.alternative), []).append(result.item.label)
    for (of_items, alternative), labels in pairs.items():
        first, second = propositions(alternative, None if of_items else writer, "the item")
        which = "Between two items" if of_items else f"For {spans(labels)}"
        which = f"{which}, the ratio" if len(pairs) > 1 else "Each ratio"
        yield (
            f"{which} weighs “{first[:-1]}” against “{second[:-1]}”. Above 1 it favours the first, "
            "and below 1 the second."
        )


def _unaddressed(report: Report) -> list[Block]:
    """The software cannot read typed propositions, so it claims to have weighed none of them."""
    case = report.snapshot.case
    put = [text for text in (case.first_proposition, case.second_proposition) if text]
    blocks: list[Block] = []
    if put:
        intro = (
            "The propositions of the case were stated as follows. No ratio was calculated "
            "for them as worded here."
        )
        blocks += [Paragraph(intro), Bullets(put)]
    if case.disguise:
        raised = (
            "One proposition is that the known writer disguised their writing. No ratio tests that."
        )
        blocks.append(Paragraph(raised))
    return blocks


def _limits(report: Report, entries: Sequence[Entry]) -> Iterator[str]:
    results = report.results
    ratios = [ratio for ratio in map(wording.reported_ratio, results) if ratio]
    if report.snapshot.synthetic:
        yield "All of this writing is synthetic. The report is a demonstration."
    if ratios:
        yield f"{NOT_A_PROBABILITY} The other evidence in the case is for the court."
    unsuitable = {e.topic.item for e in entries if e.opinion.level == UNSUITABLE.name}
    if rated := [
        r.item.label for r in results if r.item.id in unsuitable and wording.reported_ratio(r)
    ]:
        yield (
            f"The examiner found {spans(rated)} unsuitable for comparison. The software's ratio "
            "does not allow for the examiner's reasons."
        )
    if any(ratio.alternative == "simulation" and ratio.log10_lr < 0 for ratio in ratios):
        yield f"A simulation is another person's imitation, and nothing here says whose. {DISGUISE}"
    if any(ratio.alternative == "unrelated" and ratio.log10_lr < 0 for ratio in ratios):
        yield (
            "Support for a different writer excludes nobody: disguise, illness, posture or the "
            "passing of years can each change a person's writing."
        )
    supported = (r for r in results if r.comparison.outcome == "candidate" and r.writer)
    if chosen := [
        r.item.label for r in supported if wording.reported_ratio(r) and report.searched_first(r)
    ]:
        yield (
            f"For {spans(chosen)}, a search was run before the writer was named. Somebody always "
            "comes first in a search, so the name is a lead that needs other support."
        )
    if unnamed := [r for r in results if r.mode == "search" and not names_writer(r)]:
        yield "A search covers only the writers whose writing the laboratory holds."
    unweighed = [r for r in results if not wording.reported_ratio(r) and r not in unnamed]
    if unweighed:
        yield "Where the software gives no ratio, that speaks neither for nor against anyone."
    yield from (f"From the validation of this gallery: {leak}" for leak in report.snapshot.leaks)
    yield from findings.changes_since(report)
    reasons = findings.by_subject(report, unweighed, lambda result: [result.comparison.grounds])
    remarks = [f"{subject}: {why}" for subject, why in reasons] + findings.cautions(report)
    if len(remarks) <= REMARKS_SHOWN:
        yield from remarks
    else:
        yield (
            f"{len(remarks)} further remarks and cautions bear on these findings. They are listed, "
            f"each with its item and writer, under “{findings.TITLE}”."
        )
