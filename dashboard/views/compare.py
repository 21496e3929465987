"""Who might have written it, how strong the evidence is, and why."""

from collections.abc import Callable

import streamlit as st

from core.casework.cases import examination
from core.records import CaseItem, Examination
from dashboard import state, warm_up
from dashboard.components.compare import (
    asking,
    compared,
    known,
    ranking,
    strength,
    together,
    verdict,
    why,
)
from dashboard.components.compare.subject import Subject
from dashboard.components.current import Current, current, heading
from dashboard.components.demo import offer_demo
from dashboard.components.notices import empty_state
from dashboard.components.second_opinion import second_opinion
from dashboard.components.tabs import lazy_tabs


def result_title(result: Examination) -> str:
    other = result.other_item.label if result.other_item else ""
    asked = {"search": "Search", "claim": "Named writer", "pair": f"With {other}"}[result.mode]
    return f"{asked} · {result.run_at[5:16].replace('T', ' ')} UTC · no. {result.id}"


def actions(now: Current, item: CaseItem, results: list[Examination], shown: Examination) -> None:
    if len(results) > 1:
        titles = {result_title(result): result.id for result in reversed(results)}
        if chosen := st.menu_button("Results", titles, icon=":material/history:", key="results"):
            state.go("compare", examination=titles[chosen])
    if now.editable:
        questions = st.popover(
            "New comparison", key=state.widget_key("questions"), on_change="rerun"
        )
        if questions.open:
            with questions:
                asking.offer_questions(now, item, side_by_side=False)
    if st.button(
        "Report",
        key="report",
        type="primary",
        icon=":material/arrow_forward:",
        icon_position="right",
    ):
        state.go("report", examination=shown.id)


def evidence(now: Current, item: CaseItem, subject: Subject) -> None:
    verdict.show(subject)
    compared.show(subject)
    views: dict[str, Callable[[], None]] = {}
    if subject.references:
        views["Side by side"] = lambda: together.side_by_side(subject, item, editable=now.editable)
    if subject.candidates and not now.case.withheld:
        views["Why"] = lambda: why.show(subject)
    if subject.is_weighed:
        views["Strength"] = lambda: strength.show(subject)
    if subject.references and not subject.result.other_item:
        views["Measurements"] = lambda: together.measurements(subject)
    if subject.known:
        label = "Devices" if subject.result.other_item else "Known writing"
        views[label] = lambda: known.show(subject, item, editable=now.editable)
    # Beside a named writer, it would be a search that the report does not know of.
    if subject.is_weighed and subject.candidates and subject.result.mode == "search":
        views["Second opinion"] = lambda: second_opinion(state.workspace(), subject.result)
    lazy_tabs(views, key="compare-tab")


def compare(now: Current, item: CaseItem) -> None:
    row = heading("Compare", now)
    if not asking.answer_pending(now, item):
        return
    results = examination.examinations_of(state.workspace(), now.case.id, item.id)
    if not results:
        verdict.state_suitability(item)
        if now.editable:
            asking.offer_questions(now, item, side_by_side=True)
        else:
            with empty_state("Not compared", "Reopen the case to compare this item."):
                state.link("cases", "Cases", ":material/folder_open:")
        return
    result = next((r for r in results if r.id == state.place().examination), results[-1])
    with row:
        actions(now, item, results, result)
    asking.offer_the_rest(now, item, result)
    verdict.say_if_outdated(result, editable=now.editable)
    warm_up.wait()
    subject = Subject(now.case, result)
    if result.mode == "search" and result.candidates:
        left, right = st.columns([1, 4.6])
        with left:
            ranking.show(subject)
        with right:
            evidence(now, item, subject)
    else:
        evidence(now, item, subject)


now = current()
if now and now.item:
    compare(now, now.item)
else:
    st.title("Compare")
    advice = "Add a questioned signature or text first, or open an earlier case."
    with empty_state("Nothing to compare yet", advice, ":material/compare_arrows:"):
        state.link("examine", "Add questioned writing", ":material/upload:")
        state.link("cases", "Open a case", ":material/folder_open:")
        offer_demo()
