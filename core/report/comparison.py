"""The annex's account of each result, and its tables of measurements."""

from collections.abc import Iterator, Sequence

from core.evidence.ranges import Range, item_ranges
from core.evidence.scale import (
    bounds_statement,
    chance_statement,
    propositions,
    standing_in_tests,
)
from core.ink.sample import Unit
from core.plurals import counted, spans
from core.records import Examination
from core.report import figures, wording
from core.report.blocks import Block, Bullets, Column, Facts, Heading, Listing, Paragraph
from core.report.content import Report, is_comparable, names_writer, part_labels, scale_of
from core.report.material import selection
from core.report.movement import movement_figures
from core.results import Explanation

RANKED_SHOWN = 5
ITEMS_A_TABLE = 5


def sections(report: Report) -> list[Block]:
    """Nothing where nothing was compared."""
    if not report.results:
        return []
    each = [block for result in report.results for block in _result(report, result)]
    return [*_measurements(report), Heading("Each comparison"), *each]


def _result(report: Report, result: Examination) -> Iterator[Block]:
    comparison, explanation = result.comparison, report.explanations.get(result.id)
    unnamed = result.mode == "search" and not names_writer(result)
    yield Heading(wording.task(result, report.name(result.writer)), 2)
    yield Facts(
        [
            ("Finding", f"{wording.finding(result)}. {comparison.grounds}"),
            *_ratio_facts(report, result),
            ("Score", _score(result)),
            ("How chosen", _choice(report, result)),
            ("Ranking", _ranking(report, result)),
            ("Devices", _devices(result)),
            ("Adjustments", "\n".join(comparison.adjustments)),
            ("Cautions", "\n".join(c.message for c in comparison.cautions if unnamed)),
            ("Since then", "\n".join(_since(report, result))),
        ]
    )
    if not is_comparable(result):
        return
    yield from movement_figures(report, result)
    if explanation:
        traced = explanation.contributions
        yield Heading("What drove the score" if traced else "Measured on both sides", 3)
        yield Bullets(explanation.points)
        if traced:
            yield figures.contribution_bars(explanation, _bars_caption(explanation))


def _ratio_facts(report: Report, result: Examination) -> list[tuple[str, str]]:
    ratios, headline = result.comparison.ratios, wording.reported_ratio(result)
    if not headline:
        return [("Set aside", wording.set_aside(result))] if ratios else []
    writer = result.writer and report.name(result.writer)
    first, second = propositions(headline.alternative, writer, result.item.label)
    return [
        ("Propositions", f"First: {first} Second: {second}"),
        ("Basis of the ratio", f"{bounds_statement(headline)} {headline.population}"),
        *(("Chance", chance_statement(ratio, scale_of(result))) for ratio in ratios[1:]),
    ]


def _score(result: Examination) -> str:
    score, curve = result.comparison.score, wording.headline_curve(result)
    if score is None:
        return ""
    references = result.comparison.references
    basis = f", from {counted(len(references), 'known sample')}" * bool(references)
    standing = f" {standing_in_tests(curve, score)}" if curve else ""
    return f"{wording.score_text(score)}{basis}. A higher score means more alike.{standing}"


def _choice(report: Report, result: Examination) -> str:
    if result.other_item:
        return "The examiner chose the two items. No known writing was compared."
    count = report.snapshot.searches[result.item.id]
    runs = {1: "once", 2: "twice"}.get(count, f"{count:,} times")
    history = f"In this case or outside it, the item has been searched for or compared {runs}."
    if result.mode == "search":
        return f"By a search of {counted(result.writers_searched, 'writer')}. {history}"
    if report.searched_first(result):
        return f"The examiner named the writer, after a search of the gallery. {history}"
    return f"The examiner named the writer, with no earlier search in this case. {history}"


def _ranking(report: Report, result: Examination) -> str:
    if result.mode != "search" or not result.candidates:
        return ""
    ranked = [
        f"{place}. {report.name(candidate.writer)}, score {wording.score_text(candidate.score)}"
        for place, candidate in enumerate(result.candidates[:RANKED_SHOWN], 1)
    ]
    codes = "Writers who are not involved appear under codes, to which the laboratory has the key."
    return "\n".join([*ranked, codes])


def _devices(result: Examination) -> str:
    if (same := result.comparison.same_device) is None:
        return ""
    judged = f"the two sides come from {'like' if same else 'different'} devices"
    items = [item for item in (result.item, result.other_item) if item]
    if any(item.same_device is not None for item in items):
        return f"The examiner stated that {judged}."
    details = [known.details for known in result.known]
    details += [part.details for item in items for part in item.parts]
    if all(each.device for each in details):
        return f"By the names stated for them, {judged}."
    return (
        "The device is not stated for every sample. From the files' format, channels and sampling "
        f"rate, the software took it that {judged}."
    )


def _since(report: Report, result: Examination) -> Iterator[str]:
    snapshot = report.snapshot
    if result.software != snapshot.software:
        yield f"{wording.made_by(result)} Its figures and reasons are given as they were stored."
    if result.id in snapshot.older_than_gallery:
        yield ("The known writing in the gallery has changed since this result was obtained.")
    if result.id in snapshot.older_than_item:
        for label, part in zip(part_labels(result.item), result.item.parts, strict=True):
            yield f"{label} has been changed. Compared then: {' '.join(selection(report, part))}"


def _bars_caption(explanation: Explanation) -> str:
    base, score = wording.score_text(explanation.base), wording.score_text(explanation.score)
    meaning = explanation.base_meaning
    return (
        f"What each trait adds to the score (SHAP values), from a baseline of {base} to {score}. "
        f"The baseline is {meaning[:1].lower()}{meaning[1:]}"
    )


def _measurements(report: Report) -> list[Block]:
    """One table for all the items that were set against the same known samples."""
    tables: dict[tuple[object, ...], tuple[str, dict[str, dict[str, str]], dict[str, str]]] = {}
    for result in report.results:
        if not (references := report.references(result)) or not is_comparable(result):
            continue
        explanation = report.explanations.get(result.id)
        parts, references = report.compared(result)
        ranges = item_ranges(
            parts,
            result.kind,
            references,
            same_device=bool(result.comparison.same_device),
            stored=explanation.measured if explanation else (),
        )
        unit = report.samples[result.item.parts[0].sample].unit
        text = result.item.parts[0].details.text
        # Items that met different stretches of the known samples have different known ranges.
        stretches = (len(writing.sample) for writing in references.values())
        key = (
            *references,
            *stretches,
            unit,
            text,
            result.comparison.same_device,
            len(result.item.parts) > 1,
        )
        labels = spans(report.known_labels[sample] for sample in references)
        _, items, known = tables.setdefault(
            key, (f"{labels} of {report.name(result.writer)}", {}, {})
        )
        cells = [_cells(found, unit) for found in ranges]
        items[result.item.label] = {name: value for name, _, value in cells}
        known |= {name: span for name, span, _ in cells}
    blocks = [block for table in tables.values() if table[2] for block in _tables(*table)]
    intro = (
        "Each item stands beside the range of the known samples that it was compared with. An "
        "arrow marks a value outside that range. Genuine writing has some too, and more where the "
        "known samples are few. What a recording cannot measure reliably is left out, such as "
        "tremor at a low sampling rate, or pressure that was often beyond the device's highest "
        "level."
    )
    return [Heading("Measurements"), Paragraph(intro), *blocks] if blocks else []


def _cells(found: Range, unit: Unit) -> tuple[str, str, str]:
    """The measurement's name with its unit, the known range, and the item's value."""
    measurement, low, high = found.measurement, float(found.known.min()), float(found.known.max())
    in_unit = measurement.unit_in(unit)
    value, *ends = (
        measurement.format(figure, unit).removesuffix(in_unit).strip().replace("-", "−")
        for figure in (found.typical, low, high)
    )
    arrow = (
        ""
        if found.within_known or value in ends
        else "↓\u00a0"
        if found.typical < low
        else "↑\u00a0"
    )
    name = f"{measurement.label} ({in_unit})" if in_unit else measurement.label
    return name, " to ".join(dict.fromkeys(ends)), arrow + value


def _tables(whose: str, items: dict[str, dict[str, str]], known: dict[str, str]) -> Iterator[Block]:
    labels: Sequence[str] = list(items)
    for start in range(0, len(labels), ITEMS_A_TABLE):
        some = labels[start : start + ITEMS_A_TABLE]
        columns = [Column("Measurement", 3.9), Column("Known", 2.1, "number")]
        yield Heading(f"{spans(some)} beside {whose}", 3)
        yield Listing(
            [*columns, *(Column(label, 1.2, "number") for label in some)],
            [
                (name, span, *(items[n].get(name, "–") for n in some))
                for name, span in known.items()
            ],
        )
