"""The questioned writing beside the known: as ink, and as measurements."""

from itertools import islice

import streamlit as st

from core.casework.gallery import preparation
from core.charts import palette
from core.charts.panel import Panel
from core.evidence import variation
from core.evidence.ranges import Range, copies_of, item_ranges, population_of
from core.ink.details import Writing
from core.matching.signature.correspondence import correspondence
from core.plurals import counted
from dashboard import state
from dashboard.components.compare.subject import Subject
from dashboard.components.current import choose_part
from dashboard.components.progress import progress_bar
from dashboard.components.viewer import view_pair
from dashboard.figures.ranges import ROW_HEIGHT, ranges_figure
from dashboard.figures.style import show
from dashboard.glossary import explain

_MOST_IN_BAND = 30


def side_by_side(subject: Subject) -> None:
    result = subject.result
    stage = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        part = choose_part(result.item.parts, key=f"compared-part-{result.id}")
        questioned = subject.questioned[part]
        copies = copies_of(questioned, subject.result.kind, subject.references)
        shown = copies or subject.references
        numbers = {sample: n for n, sample in enumerate(subject.known, 1)}
        reference = st.selectbox(
            "Known sample",
            shown,
            format_func=lambda sample: known_title(numbers[sample], shown[sample]),
            key=f"reference-{result.id}-{subject.writer}-{part}",
            label_visibility="collapsed",
            width=260,
        )
        if len(copies) >= variation.FEWEST_REFERENCES:
            count = min(len(copies), _MOST_IN_BAND)
            meaning = f"{explain('natural variation')} {variation.BAND_MEANING}"
            st.caption(f"Natural variation from {count} samples", help=meaning)
        elif copies and not result.other_item:
            st.caption(f"A band of natural variation needs {variation.FEWEST_REFERENCES} samples.")

    sample, known = questioned.sample, shown[reference].sample
    banded = dict(islice(copies.items(), _MOST_IN_BAND - 1)) | {reference: shown[reference]}
    aligned = {i: writing.sample for i, writing in banded.items()} if copies else {}
    pair = result.other_item
    other = f"Also questioned: {pair.label}" if pair else f"Known: {subject.name}"
    with stage:
        view_pair(
            Panel(result.item.label, sample, colour=palette.QUESTIONED),
            Panel(other, known, colour=palette.KNOWN_ON_ANY),
            key="together",
            known_scale=variation.known_scale(sample, known, same_device=subject.same_device),
            pairs=correspondence(sample, known) if copies else None,
            variation=variation.natural_variation(
                sample,
                aligned,
                same_device=subject.same_device,
                stored=subject.explanation.counterparts_of(part) if subject.explanation else None,
            ),
            reference=reference,
        )


def known_title(number: int, writing: Writing) -> str:
    details = writing.details
    said = (details.text, details.session and f"session {details.session}", details.date)
    return " · ".join(filter(None, (f"Sample {number}", *said)))


def measurements(subject: Subject) -> None:
    result = subject.result
    moment = result.id, subject.writer, preparation.revision(state.workspace(), result.kind)
    ranges = state.memo("ranges", (*moment, subject.is_weighed), lambda: _ranges(subject))
    outside = [found for found in ranges if not found.within_known]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            f"Outside the known range: {len(outside)} of {counted(len(ranges), 'measurement')}. "
            "With few known samples, genuine writing falls outside on many. "
            "Point at a row for its meaning.",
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
    return item_ranges(
        subject.questioned,
        subject.result.kind,
        subject.references,
        population,
        same_device=subject.same_device,
        stored=subject.explanation.measured if subject.explanation else (),
    )
