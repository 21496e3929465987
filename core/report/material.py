"""The section that lists the questioned and the known writing."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from core.ink.details import Details
from core.ink.quality import quality
from core.ink.sample import Sample
from core.plurals import counted, listed
from core.records import CaseItem, Examination, KnownInput, Part
from core.report import palette
from core.report.content import Report, names_writer, part_labels
from core.report.figures import Panel, ink_figure

KNOWN_DRAWN = 30

_LEFT_OUT = "#B4BBC3"
_UNITS = {"mm": "millimetres", "px": "pixels", "device": "the device's own units"}
_ORIGINS = {"request": "written on request", "collected": "collected from everyday writing"}


def questioned_material(report: Report) -> list[dict[str, Any]]:
    return [
        {
            "title": f"Questioned {item.kind or _examined_kind(report, item)} {item.label}",
            "note": f"{len(item.parts)} samples, taken to have one writer." * (len(item.parts) > 1),
            "parts": [
                _part(report, label, part)
                for label, part in zip(part_labels(item), item.parts, strict=True)
            ],
        }
        for item in report.snapshot.items
    ]


def _examined_kind(report: Report, item: CaseItem) -> str:
    return next((result.kind for result in report.results if result.item.id == item.id), "item")


def _part(report: Report, label: str, part: Part) -> dict[str, Any]:
    sample, kept = report.samples[part.sample], report.kept[part]
    whole, marked = bool(kept[sample.contact].all()), [pin.point for pin in part.pins]
    colours = [palette.QUESTIONED] if whole else [_LEFT_OUT, palette.QUESTIONED]
    panel = Panel(label, sample, colours, None if whole else kept.astype(float), marked)
    caption = f"{label} as recorded, at its true proportions."
    caption += "" if whole else " The grey ink was not compared."
    caption += " Numbers mark the examiner's notes." if marked else ""
    return {
        "figure": ink_figure([panel], columns=1, tallest=105),
        "caption": caption,
        "file": part.file_name,
        "sha256": part.sha256,
        "facts": [
            ("Source", _source(sample, part.details)),
            ("Device", part.details.device or "Not stated."),
            ("Channels", _channels(sample)),
            ("Extent", _extent(sample)),
            ("Quality", quality(sample).concerns or "No fault was found in the recording."),
            ("Assumed in reading", sample.notes or "Nothing."),
            ("Compared", selection(report, part)),
            ("Examiner's notes", [f"{n}. {pin.text}" for n, pin in enumerate(part.pins, 1)]),
        ],
    }


def selection(report: Report, part: Part) -> list[str]:
    """What was compared of a part, with the reason for each stroke left out."""
    contact = report.samples[part.sample].contact
    kept, recorded = int(report.kept[part][contact].sum()), int(contact.sum())
    return [
        "All of it." if kept == recorded else f"{kept:,} of its {recorded:,} points.",
        *(
            f"Stroke {each.target + 1} was left out: {each.reason}"
            for each in part.excluded_strokes
        ),
    ]


def _source(sample: Sample, details: Details) -> str:
    return "; ".join(filter(None, (f"{sample.format} file", _circumstances(details)))) + "."


def _circumstances(details: Details) -> str:
    stated = (
        details.date and f"dated {details.date}",
        details.document and f"document {details.document}",
        details.session and f"session {details.session}",
        details.text and f"the text “{details.text}”",
        _ORIGINS.get(details.origin),
    )
    return "; ".join(filter(None, stated))


def _channels(sample: Sample) -> str:
    return f"Position in {listed([_UNITS[sample.unit], *sample.channels[2:]])}."


def _extent(sample: Sample) -> str:
    found = quality(sample)
    facts = [counted(found.strokes, "stroke"), counted(found.points, "point")]
    if found.ink_seconds and found.rate:
        facts.append(f"{found.ink_seconds:.1f} s of ink at {found.rate:.0f} points a second")
    return f"{listed(facts)}."


def known_material(report: Report) -> list[dict[str, Any]]:
    by_writer: dict[tuple[str | None, str], list[Examination]] = {}
    for result in filter(names_writer, report.results):
        by_writer.setdefault((result.writer, result.kind), []).append(result)
    return [_known(report, results) for results in by_writer.values()]


def _known(report: Report, results: Sequence[Examination]) -> dict[str, Any]:
    inputs = list({known.sample: known for result in results for known in result.known}.values())
    labels = {known: report.known_labels[known.sample] for known in inputs}
    samples = {known: report.samples[known.sample] for known in inputs}
    panels = [Panel(labels[k], samples[k], [palette.KNOWN]) for k in inputs[:KNOWN_DRAWN]]
    name, signatures = report.name(results[0].writer), results[0].kind == "signature"
    drawn = f"The first {KNOWN_DRAWN} of the {len(inputs)}" if inputs[KNOWN_DRAWN:] else "The"

    def shared(statements: Sequence[Sequence[str]]) -> list[str]:
        """Each statement once, with the samples it holds for unless that is all of them."""
        holders: dict[str, list[int]] = {}
        for known, own in zip(inputs, statements, strict=True):
            for text in own:
                holders.setdefault(text, []).append(int(labels[known][1:]))
        return [
            text if len(held) == len(inputs) else f"{_spans(held)}: {text}"
            for text, held in holders.items()
        ]

    return {
        "title": f"Known {'signatures' if signatures else 'text'} of {name}",
        "figure": ink_figure(panels, columns=5, tallest=46 if signatures else 70),
        "caption": f"{drawn} known samples, each scaled to its frame.",
        "facts": [
            ("Source", shared([[_source(samples[k], k.details)] for k in inputs])),
            ("Device", shared([[k.details.device or "Not stated."] for k in inputs])),
            ("Channels", shared([[_channels(samples[k])] for k in inputs])),
            ("Quality", shared([quality(samples[k]).concerns for k in inputs])),
            ("Assumed in reading", shared([samples[k].notes for k in inputs])),
            ("Left out", shared([_left_out(known, results) for known in inputs])),
        ],
        "files": [(labels[k], report.file_names[k.sample], k.sha256) for k in inputs],
    }


def _spans(numbers: Sequence[int]) -> str:
    """As in "K1–K4, K7"."""
    rising = enumerate(sorted(numbers))
    runs = ([n for _, n in run] for _, run in groupby(rising, lambda pair: pair[1] - pair[0]))
    return ", ".join(f"K{run[0]}" + f"–K{run[-1]}" * (len(run) > 1) for run in runs)


def _left_out(known: KnownInput, results: Sequence[Examination]) -> list[str]:
    reasons: dict[str, None] = {}
    for result in results:
        scope = f" for {result.item.label}" if len(results) > 1 else ""
        by_software = {held.sample: held.reason for held in result.comparison.held_out}
        by_examiner = {each.target: each.reason for each in result.item.excluded_references}
        for who, stated in (("examiner", by_examiner), ("software", by_software)):
            if known.sample in stated:
                reasons[f"By the {who}{scope}. {stated[known.sample]}"] = None
                break
    return list(reasons)
