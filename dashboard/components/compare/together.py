"""The questioned writing beside the known: as ink, and as measurements."""

from dataclasses import replace
from itertools import islice

import streamlit as st

from core.casework.cases import items
from core.casework.charts import exhibits
from core.casework.gallery import preparation
from core.charts.counterparts import most_alike
from core.evidence import variation
from core.evidence.ranges import Range, copies_of, item_ranges, population_of
from core.evidence.variation import VariationBand
from core.ink.gallery import References
from core.matching.signature.correspondence import correspondence
from core.plurals import counted
from core.records import CaseItem
from core.report.content import names_writer
from dashboard import state
from dashboard.components.compare import compared
from dashboard.components.compare.subject import Subject
from dashboard.components.current import choose_part, save_item
from dashboard.components.progress import progress_bar
from dashboard.components.viewer import view_pair
from dashboard.figures.ranges import ROW_HEIGHT, ranges_figure
from dashboard.figures.style import show
from dashboard.glossary import explain

_MOST_IN_BAND = 30


def side_by_side(subject: Subject, item: CaseItem, *, editable: bool) -> None:
    """`item` is as it stands now, with the examiner's choice of what the report shows."""
    result = subject.result
    stage = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        part = choose_part(result.item.parts, key=f"compared-part-{result.id}")
        parts, references = subject.compared
        questioned = parts[part]
        copies = copies_of(questioned, subject.result.kind, references)
        held_out = subject.comparison.held_out if subject.comparison else ()
        dictated = {held.sample: subject.known[held.sample] for held in held_out if held.same_words}
        shown = copies or dictated | references
        reference = st.selectbox(
            "Known sample",
            shown,
            list(shown).index(_first_shown(subject, item, part, copies or dictated or shown)),
            lambda sample: exhibits.title_of(subject.exhibits[sample]),
            key=f"reference-{result.id}-{subject.writer}-{part}",
            label_visibility="collapsed",
            width=320,
        )
        if editable and subject.is_weighed and names_writer(result):
            _offer_for_report(item, result.item.parts[part].sample, reference)
        if len(copies) >= variation.FEWEST_REFERENCES:
            count = min(len(copies), _MOST_IN_BAND)
            meaning = f"{explain('natural variation')} {variation.BAND_MEANING}"
            st.caption(f"Natural variation from {count} samples", help=meaning, width="content")
        elif copies and not result.other_item:
            fewest = variation.FEWEST_REFERENCES
            st.caption(f"A band of natural variation needs {fewest} samples.", width="content")

    sample, known = questioned.sample, shown[reference].sample
    banded = dict(islice(copies.items(), _MOST_IN_BAND - 1)) | {reference: shown[reference]}
    bands = variation.natural_variation(
        sample,
        {i: writing.sample for i, writing in banded.items()} if copies else {},
        same_device=subject.same_device,
        stored=subject.explanation.counterparts_of(part) if subject.explanation else None,
    )
    first, second = compared.questioned_side(subject, part), compared.known_side(subject, reference)
    pairs = None
    if copies and len((matched := correspondence(sample, known))[0]):
        pairs = first.compared[matched[0]], second.compared[matched[1]]
    with stage:
        view_pair(
            first.panel,
            second.panel,
            key="together",
            known_scale=variation.known_scale(sample, known, same_device=subject.same_device),
            same_device=subject.same_device,
            pairs=pairs,
            variation={name: _spread(band, first) for name, band in bands.items()},
            reference=reference,
        )


def _first_shown(subject: Subject, item: CaseItem, part: int, among: References) -> int:
    result, explanation = subject.result, subject.explanation
    sample = result.item.parts[part].sample
    chosen = [
        known for p in item.parts if p.sample == sample for known in p.shown_with if known in among
    ]
    closest = explanation.closest_reference if explanation else None
    return state.memo(
        "first-shown",
        (result.id, subject.writer, part, *among),
        lambda: (
            chosen[0]
            if chosen
            else most_alike(subject.questioned[part], result.kind, among, closest)
        ),
    )


def _offer_for_report(item: CaseItem, sample: int, known: int) -> None:
    for index, part in enumerate(item.parts):
        if part.sample == sample:
            was = known in part.shown_with
            meaning = "Without a choice, the report shows the known sample that is most alike."
            key = f"reported-{sample}-{known}-{was}"
            if st.checkbox("Show this pair in the report", was, key=key, help=meaning) != was:
                chosen = tuple(sorted(set(part.shown_with) ^ {known}))
                save_item(item, items.with_part(item, index, replace(part, shown_with=chosen)))


def _spread(band: VariationBand, side: compared.WholeSample) -> VariationBand:
    """With a value for each point of the whole sample."""
    low, high, outside = (
        None if values is None else side.spread(values * 1.0)
        for values in (band.low, band.high, band.outside)
    )
    return VariationBand(
        replace(band.questioned, values=side.spread(band.questioned.values)),
        {sample: side.spread(values) for sample, values in band.known.items()},
        low,
        high,
        None if outside is None else outside > 0,
    )


def measurements(subject: Subject) -> None:
    result = subject.result
    moment = result.id, subject.writer, preparation.revision(state.workspace(), result.kind)
    ranges = state.memo("ranges", (*moment, subject.is_weighed), lambda: _ranges(subject))
    outside = [found for found in ranges if not found.within_known]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            f"Outside the known range: {len(outside)} of {counted(len(ranges), 'measurement')}. "
            "With few known samples, even genuine writing falls outside the range on many "
            "measurements. Point at a row for its meaning.",
            width="stretch",
        )
        if st.toggle("Only those outside", key="only-outside"):
            ranges = outside
    if ranges:
        figure = ranges_figure(ranges, subject.questioned[0].sample.unit)
        show(figure, key="ranges", height=60 + ROW_HEIGHT * len(ranges))


def _ranges(subject: Subject) -> list[Range]:
    with progress_bar() as progress:
        prepared = preparation.prepare(state.workspace(), subject.result.kind, progress=progress)
    population = population_of(prepared.gallery, subject.writer or "") if prepared else []
    parts, references = subject.compared
    return item_ranges(
        parts,
        subject.result.kind,
        references,
        population,
        same_device=subject.same_device,
        stored=subject.explanation.measured if subject.explanation else (),
    )
