"""Why the score is what it is. Every view here explains the very score that ranked the writer."""

import numpy as np
import streamlit as st

from core.casework.cases import examination
from core.casework.gallery import preparation
from core.results import Explanation
from dashboard import state
from dashboard.components.compare import compared
from dashboard.components.compare.subject import Subject
from dashboard.components.current import choose_part
from dashboard.components.progress import progress_bar
from dashboard.components.viewer import view_sample
from dashboard.figures import explanation as figures
from dashboard.figures.style import show as show_figure
from dashboard.glossary import explain
from dashboard.text import plain

_NOT_STORED = "This explanation was not stored with the result. Run the comparison again to see it."


def show(subject: Subject) -> None:
    views = {"The score": _score, "On the ink": _ink_map}
    if len(subject.candidates) > 1:
        views["Why first"] = _contest
    views["Across the gallery"] = _importance
    explained = _explained(subject, subject.writer)
    if explained is None:
        unscored = subject.is_weighed and subject.result.comparison.score is None
        st.info("There is no score to explain." if unscored else _NOT_STORED)
        return
    if not explained.contributions:
        st.info(plain(explained.base_meaning))
        _points(explained)
        return
    view = st.segmented_control(
        "View", views, default="The score", required=True, key="why", label_visibility="collapsed"
    )
    views[view](subject, explained)


def _explained(subject: Subject, writer: str | None) -> Explanation | None:
    def work_out() -> Explanation | None:
        with progress_bar() as progress:
            progress("Explaining the score", 0, 1)
            return examination.explain_candidate(
                state.workspace(), subject.result, writer or "", progress
            )

    return state.memo(
        f"explanation-{writer == subject.result.writer}", (subject.result.id, writer), work_out
    )


def _score(subject: Subject, explained: Explanation) -> None:
    show_figure(figures.waterfall(explained), key="waterfall", height=350)
    _points(explained)
    st.caption(plain(f"{explain('SHAP values')} Starting value: {explained.base_meaning}"))


def _points(explained: Explanation) -> None:
    if explained.points:
        st.markdown("".join(f"\n- {plain(point)}" for point in explained.points))


def _ink_map(subject: Subject, explained: Explanation) -> None:
    if not explained.ink_map:
        st.info("This score rests on whole-sample measurements, which have no place on the ink.")
        return
    part = choose_part(subject.result.item.parts, key=f"mapped-part-{subject.result.id}")
    side = compared.questioned_side(subject, part)
    whole = side.panel.sample
    assert whole
    view_sample(
        whole,
        key="ink-map",
        label=side.panel.label,
        used=side.panel.shown,
        evidence=np.nan_to_num(side.spread(np.array(explained.ink_map[part]), side.given)),
    )
    st.caption(f"{explain('ink map')} The colours are scaled to this sample's own strongest part.")


def _contest(subject: Subject, explained: Explanation) -> None:
    leader, second = (candidate.writer for candidate in subject.candidates[:2])
    rival = second if subject.is_weighed else subject.writer or second
    first, other = _explained(subject, leader), _explained(subject, rival)
    if first is None or other is None:
        st.info(_NOT_STORED)
        return
    names = subject.names[leader], subject.names[rival]
    st.markdown(
        f"**{plain(names[0])}** leads **{plain(names[1])}** by {first.score - other.score:.2f}. "
        "The bars add up to that lead."
    )
    show_figure(figures.contest(first, other, names), key="contest", height=350)


def _importance(subject: Subject, explained: Explanation) -> None:
    with progress_bar() as progress:
        progress("Explaining scores across the gallery", 0, 1)
        prepared = preparation.ready(
            state.workspace(), subject.result.kind, case=subject.case.id, progress=progress
        )
        moment = prepared.model.id, prepared.revision
        important = state.memo("importance", moment, prepared.system.scorer.importance)
    if not important:
        st.info("The gallery is too small for this. It needs several samples of several writers.")
        return
    st.markdown("What moves the score most, over the whole gallery as it stands today.")
    show_figure(figures.importance(important), key="importance", height=350)
    st.caption(explain("SHAP values"))
