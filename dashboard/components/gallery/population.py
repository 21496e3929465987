"""The whole gallery on one map."""

from collections.abc import Sequence

import streamlit as st

from core.casework import cases, gallery
from core.casework.gallery import overview
from core.ink.details import Kind
from dashboard import state
from dashboard.components.gallery.cards import writer_card
from dashboard.components.gallery.consistency import similar_writers
from dashboard.components.kind import choose_kind
from dashboard.components.progress import progress_bar
from dashboard.figures.gallery import map_figure
from dashboard.figures.style import show
from dashboard.glossary import explain


def population_map(kinds: Sequence[Kind]) -> None:
    workspace = state.workspace()
    left, right = st.columns([3, 1], gap="medium")
    with left:
        kind = choose_kind(kinds, key="map-kind")
        # A name can change while the map stays, and every change lengthens the log.
        head = cases.log_head(workspace)
        with progress_bar() as progress:
            places = overview.population_map(workspace, kind, progress)
        figure = state.memo(
            "map",
            (workspace.folder, kind, head),
            lambda: map_figure(places.assign(name=gallery.names(workspace))),
        )
        event = show(
            figure,
            key=f"map-{kind}",
            height=420,
            on_select="rerun",
            selection_mode="points",
        )
        st.caption(explain("map of writers"))
    chosen = [point["customdata"] for point in event.selection.points]
    with right:
        if not chosen or chosen[0] not in places.index:
            st.caption("Click a dot to see that writer, and those who write most like them.")
            return
        writer = gallery.writer(workspace, chosen[0])
        writer_card(writer, overview.cover_samples(workspace, chosen, kind).get(writer.code))
        similar_writers(overview.writer_profile(workspace, writer, kind).similar[:3], kind)
