"""The exhibits: what was received and how fit it is in the main report, and the details annexed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.charts import palette
from core.charts.panel import Panel
from core.evidence.suitability import Suitability, suitability
from core.ink.details import Details, Kind
from core.ink.quality import quality
from core.ink.sample import Sample
from core.plurals import counted, listed, spans
from core.records import CaseItem, Examination, KnownInput, Part
from core.report import figures
from core.report.blocks import Block, Bullets, Column, Facts, Figure, Heading, Listing, Paragraph
from core.report.content import Report, names_writer, part_labels
from core.report.wording import holders

IN_MAIN_REPORT = 12
"""Tables with a row for more questioned samples than this go to the annex."""
MAIN_FIGURE_HEIGHT = 130.0
"""Millimetres. More writing than fits this is drawn in the annex."""
QUESTIONED_DRAWN = 60
KNOWN_DRAWN = 30

_UNITS = {"mm": "millimetres", "px": "pixels", "device": "the device's own units"}
_ORIGINS = {"request": "written on request", "collected": "collected from everyday writing"}


@dataclass(frozen=True)
class _Exhibit:
    """One questioned sample."""

    label: str
    item: CaseItem
    part: Part
    kind: Kind | None
    fitness: Suitability


def sections(report: Report) -> tuple[list[Block], list[Block]]:
    """The blocks of the main report, and those of the annex."""
    kinds = {result.item.id: result.kind for result in report.results}
    exhibits = [
        _Exhibit(label, item, part, kind, suitability(writing, kind))
        for item in report.snapshot.items
        for kind in [item.kind or kinds.get(item.id)]
        for label, part, writing in zip(
            part_labels(item), item.parts, report.questioned(item), strict=True
        )
    ]
    known: dict[tuple[str | None, Kind], list[Examination]] = {}
    for result in filter(names_writer, report.results):
        known.setdefault((result.writer, result.kind), []).append(result)
    drawn = _drawn(report, exhibits, known.values())
    few, small = len(exhibits) <= IN_MAIN_REPORT, sum(f.height for f in drawn) <= MAIN_FIGURE_HEIGHT
    concerns = holders((e.label, concern) for e in exhibits for concern in e.fitness.concerns)
    main: list[Block] = [
        Heading("The exhibits"),
        Facts(
            [
                ("Receipt", report.snapshot.case.receipt or "Not stated."),
                ("Questioned", "\n".join(_questioned_lines(report, exhibits, few=few))),
                ("Known", "\n".join(_known_line(report, results) for results in known.values())),
            ]
        ),
        *(drawn if small else ()),
        Heading("Suitability for comparison"),
        Paragraph(
            "This was judged from each questioned recording alone. A turning point is a reversal "
            "of the pen's direction, and writing with more of them is harder to imitate."
            + " The annex has the figures for each item." * (not few)
            + " The software's checks of these figures raised no concern." * (not concerns)
        ),
        *[_suitability_table(exhibits)] * few,
        Bullets([f"{spans(labels)}: {concern}" for concern, labels in concerns.items()]),
    ]
    annex: list[Block] = [
        Heading("The exhibits in detail"),
        Paragraph(
            "Each sample is a recording of a pen's movement. Its SHA-256 is a fingerprint of the "
            "file as received, which any change to the file would alter."
        ),
        *(() if small else drawn),
        Heading("Questioned writing", 2),
        *_questioned_details(report, exhibits),
        *[_suitability_table(exhibits)] * (not few),
    ]
    return main, annex + [b for results in known.values() for b in _known_details(report, results)]


def _questioned_lines(report: Report, exhibits: Sequence[_Exhibit], *, few: bool) -> list[str]:
    def described(item: CaseItem, kind: Kind | None) -> str:
        facts = (
            {"signature": "signature", "text": "text", None: "sample"}[kind]
            + f" in the name of {item.signed_as}" * bool(item.signed_as and kind != "text"),
            few and item.exhibit and f"exhibit {item.exhibit}",
            few and _period(part.details for part in item.parts),
            item.parts[1:] and f"{len(item.parts)} samples, taken to have one writer",
        )
        return "; ".join(str(fact) for fact in facts if fact)

    lines = holders((e.item.label, described(e.item, e.kind)) for e in exhibits)
    return [
        f"{spans(labels)}: {'each a ' * (len(set(labels)) > 1)}{line}."
        for line, labels in lines.items()
    ]


def _period(details: Iterable[Details]) -> str:
    dates = sorted({each.date for each in details if each.date})
    return f"dated {' to '.join(dict.fromkeys((dates[0], dates[-1])))}" if dates else ""


def _inputs(results: Sequence[Examination]) -> list[KnownInput]:
    return list({known.sample: known for result in results for known in result.known}.values())


def _known_line(report: Report, results: Sequence[Examination]) -> str:
    inputs = _inputs(results)
    noun = "signature" if results[0].kind == "signature" else "text sample"
    held = counted(len(inputs), noun)
    if all(r.in_another_name and r.comparison.score is not None for r in results):
        held = f"{counted(len(inputs), 'attempt')} at the disputed name,"
    facts = (
        f"{held} filed as written by {report.name(results[0].writer)}",
        _period(known.details for known in inputs),
    )
    labels = spans(report.known_labels[known.sample] for known in inputs)
    return f"{labels}: {'; '.join(filter(None, facts))}."


def _suitability_table(exhibits: Sequence[_Exhibit]) -> Listing:
    columns = (
        *(Column("Item", 0.7), Column("Amount", 2.7), Column("Complexity", 2.2)),
        *(Column("Sampling", 2.2), Column("Written with", 1.5)),
    )
    fits = ((exhibit.label, exhibit.fitness) for exhibit in exhibits)
    return Listing(
        columns, [(n, f.amount, f.complexity, f.sampling, f.instrument) for n, f in fits]
    )


def _drawn(
    report: Report, exhibits: Sequence[_Exhibit], known: Iterable[Sequence[Examination]]
) -> list[Figure]:
    """A sheet for each kind of writing, with the questioned beside the known."""
    sheets: dict[bool, list[Panel]] = {}
    compared = {item.id for r in report.results for item in (r.item, r.other_item) if item}
    wanted = [e for e in exhibits if e.item.id in compared or len(exhibits) <= QUESTIONED_DRAWN]
    omitted = len(wanted[:QUESTIONED_DRAWN]) < len(exhibits)
    for exhibit in wanted[:QUESTIONED_DRAWN]:
        part = exhibit.part
        panel = Panel(
            exhibit.label,
            report.samples[part.sample],
            caption=exhibit.item.exhibit,
            colour=palette.QUESTIONED,
            questioned=True,
            device=part.details.device,
            left_out=~report.kept[part],
            pins=[pin.point for pin in part.pins],
        )
        sheets.setdefault(exhibit.kind == "text", []).append(panel)
    for results in known:
        inputs = sorted(_inputs(results), key=lambda k: k.details.date)
        omitted |= len(inputs) > KNOWN_DRAWN
        sheets.setdefault(results[0].kind == "text", []).extend(
            Panel(
                report.known_labels[k.sample],
                report.samples[k.sample],
                caption=k.details.date,
                device=k.details.device,
            )
            for k in inputs[:KNOWN_DRAWN]
        )
    return [
        figure
        for is_text, panels in sheets.items()
        for figure in figures.ink_figures(
            panels,
            "The questioned writing (Q)"
            + " and the known writing (K)" * any(not panel.questioned for panel in panels)
            + " as recorded."
            + " Numbers mark the examiner's notes." * any(panel.pins for panel in panels)
            + " Not every sample is drawn." * omitted,
            text=is_text,
        )
    ]


def _shared(labels: Sequence[str], statements: Iterable[Iterable[str]]) -> str:
    """Each statement once, with the samples it holds for unless that is all of them."""
    each = zip(labels, statements, strict=True)
    held = holders((label, text) for label, own in each for text in own)
    return "\n".join(
        text if len(some) == len(labels) else f"{spans(some)}: {text}"
        for text, some in held.items()
    )


def _recording_facts(
    labels: Sequence[str], recorded: Sequence[tuple[Sample, Details]]
) -> list[tuple[str, str]]:
    return [
        ("Source", _shared(labels, ([_source(s, details)] for s, details in recorded))),
        ("Equipment", _shared(labels, ([_equipment(details)] for _, details in recorded))),
        ("Channels", _shared(labels, ([_channels(sample)] for sample, _ in recorded))),
        ("Assumed in reading", _shared(labels, (sample.notes for sample, _ in recorded))),
    ]


def _files(rows: Sequence[tuple[str, str, str]]) -> Listing:
    columns = (Column("Item", 0.9), Column("File", 3.9), Column("SHA-256", 6.5, "digest"))
    return Listing(columns, rows)


def _file(name: str, details: Details, exhibit: str = "") -> str:
    return ", ".join(filter(None, (name, exhibit and f"exhibit {exhibit}", details.date)))


def _questioned_details(report: Report, exhibits: Sequence[_Exhibit]) -> list[Block]:
    labels, parts = [e.label for e in exhibits], [e.part for e in exhibits]
    notes = ([f"{n}. {pin.text}" for n, pin in enumerate(part.pins, 1)] for part in parts)
    facts = [
        *_recording_facts(labels, [(report.samples[part.sample], part.details) for part in parts]),
        ("Selected", _shared(labels, (selection(report, part) for part in parts))),
        ("Examiner's notes", _shared(labels, notes)),
    ]
    files = [
        (e.label, _file(e.part.file_name, e.part.details, e.item.exhibit), e.part.sha256)
        for e in exhibits
    ]
    return [Facts(facts), _files(files)]


def selection(report: Report, part: Part) -> list[str]:
    """What the examiner chose to compare of a part, with the reason for each stroke left out."""
    contact = report.samples[part.sample].contact
    kept, recorded = int(report.kept[part][contact].sum()), int(contact.sum())
    return [
        "All of the writing." if kept == recorded else f"{kept:,} of its {recorded:,} points.",
        *(
            f"Stroke {each.target + 1} was left out: {each.reason}"
            for each in part.excluded_strokes
        ),
    ]


def _source(sample: Sample, details: Details) -> str:
    stated = (
        f"{sample.format} file",
        details.document and f"document {details.document}",
        details.session and f"session {details.session}",
        details.text and f"the text “{details.text}”",
        _ORIGINS.get(details.origin),
    )
    return "; ".join(filter(None, stated)) + "."


def _equipment(details: Details) -> str:
    stated = {"Pad": details.device, "Instrument": details.instrument, "Software": details.software}
    return " ".join(f"{name}: {value}." for name, value in stated.items() if value) or "Not stated."


def _channels(sample: Sample) -> str:
    return f"Position in {listed([_UNITS[sample.unit], *sample.channels[2:]])}."


def _known_details(report: Report, results: Sequence[Examination]) -> list[Block]:
    inputs = _inputs(results)
    labels = [report.known_labels[known.sample] for known in inputs]
    recorded = [(report.samples[known.sample], known.details) for known in inputs]
    facts = [
        *_recording_facts(labels, recorded),
        ("Quality", _shared(labels, (quality(sample).concerns for sample, _ in recorded))),
        ("Left out", _shared(labels, (_left_out(known, results) for known in inputs))),
    ]
    files = [
        (label, _file(report.file_names[known.sample], known.details), known.sha256)
        for label, known in zip(labels, inputs, strict=True)
    ]
    noun = "signatures" if results[0].kind == "signature" else "text"
    heading = Heading(f"Known {noun} of {report.name(results[0].writer)}", 2)
    return [heading, Facts(facts), _files(files)]


def _left_out(known: KnownInput, results: Sequence[Examination]) -> list[str]:
    reasons: dict[tuple[str, str], list[str]] = {}
    for result in results:
        by_software = {held.sample: held.reason for held in result.comparison.held_out}
        by_examiner = {each.target: each.reason for each in result.item.excluded_references}
        for who, stated in (("examiner", by_examiner), ("software", by_software)):
            if known.sample in stated:
                reasons.setdefault((who, stated[known.sample]), []).append(result.item.label)
                break
    return [f"By the {who}, for {spans(items)}. {why}" for (who, why), items in reasons.items()]
