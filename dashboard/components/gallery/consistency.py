"""How well a writer's samples agree with each other, and who writes most like them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import streamlit as st

from core.casework import gallery
from core.casework.gallery import overview
from core.ink.details import Kind
from core.plurals import counted
from core.records import SampleRecord
from core.results import Candidate
from dashboard import state
from dashboard.figures.gallery import consistency_figure
from dashboard.figures.ink import thumbnail
from dashboard.figures.style import show
from dashboard.glossary import explain
from dashboard.text import plain

if TYPE_CHECKING:
    from core.evidence.method import WriterProfile


def consistency(profile: "WriterProfile", records: Sequence[SampleRecord]) -> None:
    st.subheader("Consistency", anchor=False, help=explain("consistency"))
    scored = [record for record in records if record.id in profile.fit]
    if not scored:
        st.caption("Too few samples to compare with each other. Add more to see how they vary.")
        return
    show(consistency_figure(scored, profile), key="consistency", height=170)
    if profile.outliers:
        st.warning(
            f"Unlike the others: {counted(len(profile.outliers), 'sample')}. "
            "Check whose writing each is."
        )
    else:
        st.caption("No sample stands out from the others.")


def similar_writers(similar: Sequence[Candidate], kind: Kind) -> None:
    st.subheader("Most similar writers", anchor=False, help=explain("score"))
    if not similar:
        st.caption("Enrol other writers to see who is most alike.")
        return
    workspace, codes = state.workspace(), [candidate.writer for candidate in similar]
    names, covers = gallery.names(workspace, codes), overview.cover_samples(workspace, codes, kind)
    for candidate in similar:
        key = f"card-similar-{candidate.writer}"
        with st.container(key=key, horizontal=True, vertical_alignment="center", wrap=False):
            if (cover := covers.get(candidate.writer)) is not None:
                st.image(thumbnail(cover, width=120, height=44), width=120, alt="Known writing")
            with st.container(gap=None):
                state.link("writer", plain(names[candidate.writer]), writer=candidate.writer)
                st.caption(f"Score {candidate.score:.2f}".replace("-", "−"))
