"""A writer's heading, and their samples beside what the engine makes of them."""

import streamlit as st

from core.casework.gallery import overview
from core.records import SampleRecord, WriterRecord
from dashboard import state
from dashboard.components.gallery.cards import holdings
from dashboard.components.gallery.consistency import consistency, similar_writers
from dashboard.components.gallery.samples import by_session
from dashboard.components.kind import KIND_TITLES, choose_kind
from dashboard.components.notices import empty_state, plain_errors
from dashboard.components.progress import progress_bar
from dashboard.glossary import explain
from dashboard.text import plain

_MOST_SIMILAR = 3


def heading(writer: WriterRecord) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(plain(writer.name), anchor=False, width="content")
        if writer.population:
            st.badge("Population", color="gray", help=explain("population writer"))
        if writer.case is not None:
            st.badge("Kept to one case", color="gray")
        st.caption(holdings(writer))
        state.link("gallery", "Gallery", ":material/arrow_back:", writer=None)
        if writer.case is None:
            for page, label, icon in (
                ("enrol", "Add files", ":material/upload:"),
                ("capture", "Capture", ":material/stylus:"),
            ):
                if st.button(label, icon=icon, key=f"writer-{page}"):
                    state.remember(state.widget_key(f"{page}-writer"), writer.name)
                    state.go(page)


def writing(writer: WriterRecord, records: list[SampleRecord]) -> None:
    kinds = [kind for kind in KIND_TITLES if any(record.kind == kind for record in records)]
    if not kinds:
        advice = "Add files or capture some writing, or erase this entry under Manage."
        empty_state("No samples", advice, ":material/draw:")
        return
    left, right = st.columns([5, 2], gap="medium")
    with left:
        last = state.recall("writer-kind")
        kind = choose_kind(
            kinds, key=f"kind-{writer.code}", default=last if last in kinds else None
        )
        state.remember("writer-kind", kind)
        records = [record for record in records if record.kind == kind]
        cards = by_session(records, key=f"samples-{writer.code}-{kind}")
    # The samples are on the screen before the engine is asked anything.
    with right, plain_errors():
        if all(record.simulation for record in records):
            st.caption("There is no genuine writing of this kind to compare.")
            return
        with progress_bar() as progress:
            profile = overview.writer_profile(state.workspace(), writer, kind, progress)
        consistency(profile, records)
        similar_writers(profile.similar[:_MOST_SIMILAR], kind)
        for outlier in cards.keys() & set(profile.outliers):
            cards[outlier].badge("Unlike the others", color="orange")
