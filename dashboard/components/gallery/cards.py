"""Writers as cards, with search, filters and pages."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from core.casework import gallery
from core.casework.gallery import overview
from core.charts import palette
from core.ink.details import Kind
from core.ink.sample import Sample
from core.plurals import counted
from core.records import WriterRecord
from dashboard import state
from dashboard.components.kind import KIND_TITLES
from dashboard.components.notices import empty_state
from dashboard.components.paging import page_offset
from dashboard.figures.ink import thumbnail
from dashboard.glossary import explain
from dashboard.text import plain

PAGE_SIZE = 12
_ROLES = {"Everyone": None, "Candidates": False, "Population": True}


def load_card_style() -> None:
    st.html(Path(__file__).parents[2] / "assets" / "gallery.css")


def holdings(writer: WriterRecord) -> str:
    counts = {
        "signature": writer.signatures,
        "text": writer.texts,
        "simulation": writer.simulations,
    }
    return " · ".join(counted(n, noun) for noun, n in counts.items() if n) or "No samples"


def writer_card(writer: WriterRecord, cover: Sample | None) -> None:
    with st.container(key=f"card-{writer.code}", gap=None):
        if cover is None:
            st.space(72)
        else:
            colour = palette.POPULATION if writer.population else palette.KNOWN_ON_ANY
            st.image(thumbnail(cover, colour, height=72), width="stretch", alt="Known writing")
        state.link("writer", f"**{plain(writer.name)}**", writer=writer.code)
        st.caption("Population · " * writer.population + holdings(writer))


def browse(kinds: Sequence[Kind]) -> None:
    workspace = state.workspace()
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        search = st.text_input(
            "Search writers",
            key="gallery-search",
            type="search",
            live=True,
            placeholder="Search by name",
            label_visibility="collapsed",
            persist_state="session",
        )
        kind = st.segmented_control(
            "Kind",
            kinds,
            format_func=KIND_TITLES.__getitem__,
            key="gallery-kind",
            label_visibility="collapsed",
            persist_state="session",
        )
        role = st.selectbox(
            "Role",
            list(_ROLES),
            key="gallery-role",
            width=150,
            label_visibility="collapsed",
            persist_state="session",
        )

    def listed(offset: int, limit: int) -> tuple[list[WriterRecord], int]:
        return gallery.list_writers(
            workspace, search=search, kind=kind, population=_ROLES[role], offset=offset, limit=limit
        )

    _, total = listed(0, 0)
    if not total:
        advice = "Try part of the name, or clear the filters."
        if role == "Population":
            advice += f" Population writers are added on Enrol. {explain('population')}"
        empty_state("No writer matches", advice, ":material/search_off:")
        return
    with bar:
        st.caption(counted(total, "writer"), width="content")
        offset = page_offset(total, PAGE_SIZE, key=f"gallery-page-{search}-{kind}-{role}")
    writers, _ = listed(offset, PAGE_SIZE)
    covers = overview.cover_samples(workspace, [writer.code for writer in writers], kind)
    with st.grid(6, min_column_width=235):
        for writer in writers:
            writer_card(writer, covers.get(writer.code))
