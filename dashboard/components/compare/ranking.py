"""The ranked writers, each with a thumbnail. A click shows that writer beside the questioned."""

import streamlit as st

from core.casework.gallery.overview import cover_samples
from core.plurals import counted
from dashboard import state
from dashboard.components.compare.subject import Subject
from dashboard.figures.ink import thumbnail
from dashboard.glossary import explain
from dashboard.text import plain


def show(subject: Subject) -> None:
    result, withheld = subject.result, subject.case.withheld
    searched = counted(result.writers_searched, "writer")
    if withheld:
        st.caption("Shortlist, in no order")
    else:
        st.caption(f"Scores among {searched}", help=explain("score"))
    codes = [candidate.writer for candidate in subject.candidates]
    covers = cover_samples(state.workspace(), codes, result.kind)
    with st.container(key="ranking", gap="xsmall"):
        for rank, candidate in enumerate(subject.candidates, 1):
            shown = candidate.writer == subject.writer
            name = plain(subject.names[candidate.writer])
            with st.container(key=f"ranked-{'shown' if shown else 'other'}-{rank}", gap=None):
                label = name if withheld else f":gray[{rank}.]&nbsp;{name}"
                if st.button(
                    label, key=f"rank-{rank}", type="tertiary", width="stretch", wrap=True
                ):
                    state.remember(subject.choice_key, candidate.writer)
                    st.rerun()
                row = st.container(
                    horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"
                )
                if candidate.writer in covers:
                    cover = thumbnail(covers[candidate.writer], width=130, height=44)
                    row.image(cover, width="stretch", alt="Known writing")
                if not withheld:
                    row.caption(f"{candidate.score:.2f}".replace("-", "−"), width="content")
