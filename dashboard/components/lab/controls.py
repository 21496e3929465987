"""Choosing an experiment and starting it."""

from collections.abc import Mapping
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from core.casework.studies import experiments
from core.evaluation.experiment.design import PROTOCOLS, Design
from core.features.sets import FEATURE_SETS
from core.ink.details import Kind
from core.published.recipe import CLASSIFIER_TITLES, SELECTOR_TITLES, Recipe
from dashboard import state
from dashboard.components.job import start_job
from dashboard.components.notices import plain_errors
from dashboard.glossary import explain

Name = TypeVar("Name", bound=str)

JOB = "experiment"
_PAPERS = {
    "Kutzner et al. 2019": Design(Recipe("kutzner", "fisher", "knn"), "ten-fold"),
    "Hasan et al. 2022": Design(Recipe("hasan", "sffs", "svm"), "hold-out"),
}


def choose_design(kind: Kind, last: Design) -> Design:
    """The controls start from the last run, or from the paper that was picked since."""
    start: Design = state.recall(f"lab-start-{kind}") or last
    state.remember(f"lab-start-{kind}", start)
    if paper := st.menu_button("Set up as in a paper", _PAPERS, key="paper", width="stretch"):
        start = _PAPERS[paper]
        state.remember(f"lab-start-{kind}", start)
        state.reset_widget(f"lab-{kind}")
    key = state.widget_key(f"lab-{kind}")

    def pick(label: str, titles: Mapping[Name, str], first: Name, **options: Any) -> Name:
        names = list(titles)
        return st.selectbox(
            label, names, names.index(first), titles.__getitem__, key=f"{key} {label}", **options
        )

    sets: Any = {name: feature_set.title for name, feature_set in FEATURE_SETS.items()}
    features = pick("Features", sets, start.recipe.features)
    offered = list(dict.fromkeys(FEATURE_SETS[features].groups))
    groups = st.multiselect(
        "Groups",
        offered,
        start.recipe.groups if features == start.recipe.features else (),
        format_func=str.capitalize,
        placeholder=f"All {len(FEATURE_SETS[features].features)} features",
        key=f"{key} {features} groups",
    )
    recipe = Recipe(
        features,
        pick("Selector", SELECTOR_TITLES, start.recipe.selector, help=explain("feature selection")),
        pick("Classifier", CLASSIFIER_TITLES, start.recipe.classifier),
        tuple(group for group in offered if group in groups),
    )
    suitable = {
        name: protocol.title
        for name, protocol in PROTOCOLS.items()
        if kind == "text" or not protocol.needs_texts or name == start.protocol
    }
    protocol = pick("Protocol", suitable, start.protocol)
    st.caption(PROTOCOLS[protocol].meaning)
    texts = 0
    if usual := PROTOCOLS[protocol].usual_texts:
        first = start.texts_picked if protocol == start.protocol else usual
        texts = st.number_input("Texts to pick", 1, value=first, key=f"{key} {protocol} texts")
    return Design(recipe, protocol, texts)


def offer_run(kind: Kind, design: Design, *, busy: bool) -> None:
    with_engine = st.checkbox("Compare with the default engine", value=True, key="with-engine")
    if st.button("Run", type="primary", key="run", disabled=busy, width="stretch"):
        workspace = state.workspace()
        work = partial(experiments.conduct, workspace, kind, design, with_engine=with_engine)
        with plain_errors():
            start_job((JOB, kind), work)
            st.rerun()
