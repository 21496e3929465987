"""A second ranking of an examined item by a published method, with its own explanation."""

from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from core.casework import gallery
from core.casework.gallery import preparation
from core.casework.workspace import Workspace
from core.features.sets import FEATURE_SETS
from core.plurals import counted
from core.published.recipe import SetName
from core.records import Examination
from dashboard import state
from dashboard.components.notices import plain_errors
from dashboard.components.progress import progress_bar
from dashboard.figures.explanation import waterfall
from dashboard.figures.style import show
from dashboard.text import plain

if TYPE_CHECKING:
    from core.casework.cases.second_opinion import SecondOpinion

_METHODS: dict[SetName, str] = {
    "kutzner": "Fisher selection and the nearest neighbour",
    "hasan": "a tuned SVM",
}
_LISTED = 10


def second_opinion(workspace: Workspace, examination: Examination) -> None:
    """Shows names and scores, so it is not for a blind case or for a pair of items."""
    method = st.segmented_control(
        "Published method",
        _METHODS,
        default="kutzner",
        required=True,
        format_func=lambda name: FEATURE_SETS[name].title,
        key="second-opinion",
        label_visibility="collapsed",
    )

    def work_out() -> "SecondOpinion":
        with progress_bar() as progress:
            progress("Loading the method", 0, 1)
            from core.casework.cases.second_opinion import second_opinion

            return second_opinion(workspace, examination, method, progress)

    revision = preparation.revision(workspace, examination.kind, examination.item.case)
    with plain_errors():
        opinion = state.memo(f"second-opinion-{method}", (examination.id, revision), work_out)
        _show(workspace, examination, method, opinion)


def _show(
    workspace: Workspace, examination: Examination, method: SetName, opinion: "SecondOpinion"
) -> None:
    places = {candidate.writer: place for place, candidate in enumerate(opinion.candidates, 1)}
    listed = opinion.candidates[:_LISTED]
    names = gallery.names(workspace, [*(c.writer for c in listed), examination.writer or ""])
    leader = f"**{plain(names[listed[0].writer])}**"
    if examination.writer == listed[0].writer:
        st.markdown(f"This method {'also ' * (examination.mode == 'search')}ranks {leader} first.")
    elif examination.writer in places:
        st.markdown(
            f"This method ranks {leader} first, and puts {plain(names[examination.writer])} in "
            f"place {places[examination.writer]} of {len(places)}."
        )
    else:
        st.markdown(f"This method ranks {leader} first.")

    table, figure = st.columns([2, 5], gap="medium")
    rows = [(places[c.writer], names[c.writer], c.score) for c in listed]
    table.dataframe(
        pd.DataFrame(rows, columns=["Rank", "Writer", "Score"]),
        hide_index=True,
        column_config={"Score": st.column_config.NumberColumn(format="%.2f")},
    )
    with figure:
        show(waterfall(opinion.explanation), key="second-waterfall", height=400)
    st.caption(
        plain(
            "A ranking only: somebody comes first even when the writer is absent, and a "
            "simulation usually puts the imitated writer first. It gives no likelihood ratio and "
            f"stays out of the report. It uses {counted(opinion.features_used, 'feature')} with "
            f"{_METHODS[method]}, and its score is {opinion.score_meaning}. Starting value: "
            f"{opinion.explanation.base_meaning}. {' '.join(opinion.notes)}"
        )
    )
