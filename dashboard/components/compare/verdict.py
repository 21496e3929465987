"""What the result says, and what to keep in mind while reading it."""

import streamlit as st

from core.casework.cases import examination
from core.evidence import scale
from core.plurals import counted
from core.records import Case, Examination
from core.report.wording import reported_ratio
from core.results import Outcome
from dashboard import state
from dashboard.components.compare import asking
from dashboard.components.compare.subject import Subject
from dashboard.components.report import opinion
from dashboard.glossary import explain
from dashboard.text import plain

_BADGES: dict[Outcome, str] = {
    "candidate": ":green-badge[:material/check_circle: {}]",
    "possible_simulation": ":yellow-badge[:material/warning: {}]",
    "none": ":gray-badge[:material/person_off: {}]",
    "insufficient": ":gray-badge[:material/help: {}]",
}


def say_if_outdated(result: Examination, *, editable: bool) -> None:
    workspace = state.workspace()
    if examination.is_from_another_version(result):
        why = f"This result was made by InkTrace {plain(result.software)}."
    elif examination.item_has_changed(workspace, result):
        why = f"{result.item.label} has been changed since this result."
    elif examination.gallery_has_changed(workspace, result):
        why = "This result is older than the gallery."
    else:
        return
    with st.container(key="outdated", horizontal=True, vertical_alignment="center"):
        st.markdown(f":material/history: **{why}** It stays on record as it is.", width="stretch")
        if editable and st.button("Run again", key="run-again", icon=":material/refresh:"):
            asking.ask_again(result)


def show(subject: Subject) -> None:
    with st.container(border=True, key="verdict", gap="xsmall"):
        if subject.case.withheld:
            _blind(subject.case)
        elif subject.is_weighed:
            _outcome(subject)
        else:
            _runner_up(subject)


def _outcome(subject: Subject) -> None:
    comparison = subject.result.comparison
    # As on the report's first page: the best of many strangers often has a ratio above 10.
    ratios = comparison.ratios if reported_ratio(subject.result) else ()
    words, *figures = st.columns([1.75, *[1] * len(ratios)], gap=20)
    with words.container(gap="xsmall"):
        st.markdown(_badge(subject.result))
        st.subheader(plain(_headline(subject)), anchor=False)
        reason = "" if comparison.copy_notice else comparison.reason
        st.caption(plain(f"{reason} {_how_chosen(subject)}"))
    for column, ratio in zip(figures, ratios, strict=True):
        with column.container(gap=None):
            st.metric(
                scale.ALTERNATIVE_TITLES[ratio.alternative],
                scale.format_ratio(ratio.log10_lr),
                help=f"The likelihood ratio. {explain('likelihood ratio')}",
            )
            verbal = scale.verbal_equivalent(ratio, comparison.outcome, subject.scale)
            bounded = ratio.log10_lr in (ratio.log10_lower, ratio.log10_upper)
            name = "Likelihood ratio" + ", at its bound" * bounded
            st.caption(plain(f"{name}: {verbal}" if verbal else name))
    for caution in comparison.cautions:
        where = " See the **Known writing** tab." * (caution.code == "misfit")
        st.markdown(f":orange[:material/warning:] :small[{plain(caution.message)}{where}]")


def _badge(result: Examination) -> str:
    look = "possible_simulation" if result.comparison.copy_notice else result.comparison.outcome
    return _BADGES[look].format(scale.finding_title(result.comparison, pair=result.mode == "pair"))


def _headline(subject: Subject) -> str:
    """A leader whom the outcome does not name must not read as named."""
    result = subject.result
    if result.other_item:
        return f"{result.item.label} and {result.other_item.label}"
    if subject.name is None:
        return "No writer could be scored"
    if result.comparison.outcome == "possible_simulation" or result.comparison.copy_notice:
        return f"Resembles {subject.name}"
    if result.comparison.outcome == "candidate":
        return subject.name
    if result.mode == "claim":
        return f"Compared with {subject.name}"
    return "No writer stands out" if result.comparison.outcome == "none" else "No writer is named"


def _how_chosen(subject: Subject) -> str:
    result = subject.result
    if result.mode != "search" or subject.name is None:
        return ""
    return f"A search of {counted(result.writers_searched, 'writer')} put {subject.name} first."


def _runner_up(subject: Subject) -> None:
    rank = next(n for n, c in enumerate(subject.candidates, 1) if c.writer == subject.writer)
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap="xsmall"):
            st.markdown(f":gray-badge[Runner-up, in place {rank}]")
            st.subheader(plain(subject.name or ""), anchor=False)
            st.caption("The search gave a ratio for its leader only.")
        if st.button("Weigh this writer", key="weigh", disabled=subject.case.status == "closed"):
            asking.ask(subject.result.item, writer=subject.writer)


def _blind(case: Case) -> None:
    row = st.container(horizontal=True, wrap=False, vertical_alignment="center")
    row.markdown(
        ":material/visibility_off: **Blind case.** Names, ranks and scores stay hidden until you "
        "record your own opinion. The reveal is logged.",
        width="stretch",
    )
    with row.popover("Record an opinion", width=170), st.container(width=380):
        opinion.record(case)
    with row:
        opinion.offer_reveal(case)
