"""One writer's samples, session by session."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import PurePath

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.casework import gallery
from core.charts import palette
from core.ink.sample import Sample
from core.plurals import counted
from core.records import SampleRecord
from dashboard import state
from dashboard.components.gallery.sample import open_sample
from dashboard.components.paging import page_offset
from dashboard.figures.ink import thumbnail
from dashboard.text import plain

PAGE_SIZE = 24


def _group(record: SampleRecord) -> str:
    if record.simulation:
        return "Simulations by other people"
    return f"Session {record.details.session}" if record.details.session else "No session stated"


def by_session(records: Sequence[SampleRecord], *, key: str) -> dict[int, DeltaGenerator]:
    """Draw a page of cards, and return them by sample id."""
    groups: dict[str, list[SampleRecord]] = {}
    for record in sorted(records, key=lambda r: (r.simulation, r.details.date or "9", r.id)):
        groups.setdefault(_group(record), []).append(record)
    ordered = [record for group in groups.values() for record in group]

    cards = st.container()
    offset = page_offset(len(ordered), PAGE_SIZE, key=key)
    shown = ordered[offset : offset + PAGE_SIZE]
    ids = [record.id for record in shown]
    samples = dict(zip(ids, gallery.load_samples(state.workspace(), ids), strict=True))
    drawn = {}
    for title, group in groupby(shown, _group):
        cards.markdown(f"**{plain(title)}** &ensp;:gray[{_summary(groups[title])}]")
        grid = cards.grid(min_column_width=140, gap="xsmall")
        for record in group:
            drawn[record.id] = grid.container(key=f"card-{record.id}", gap=None)
            with drawn[record.id]:
                _sample_card(record, samples[record.id])
    return drawn


def _sample_card(record: SampleRecord, sample: Sample) -> None:
    colour = palette.POPULATION if record.simulation else palette.KNOWN_ON_ANY
    st.image(thumbnail(sample, colour, width=150, height=64), width="stretch", alt="Known writing")
    st.button(
        plain(PurePath(record.file_name).stem) or "Sample",
        key=f"sample-{record.id}",
        on_click=open_sample,
        args=(record,),
        type="tertiary",
        size="small",
        wrap=False,
    )


def _summary(records: Sequence[SampleRecord]) -> str:
    dates = sorted({record.details.date for record in records} - {""})
    span = " to ".join(dict.fromkeys(dates[:1] + dates[-1:]))
    return " · ".join(filter(None, (counted(len(records), "sample"), plain(span))))
