"""What the result says, and what to keep in mind while reading it."""

import streamlit as st

from core.casework.cases import examination, items
from core.evidence import scale
from core.evidence.suitability import suitability
from core.plurals import counted, listed
from core.records import CaseItem, Examination, Topic
from core.report import wording
from core.report.content import names_writer
from core.report.topics import topic_of
from dashboard import state
from dashboard.components.compare import asking
from dashboard.components.compare.subject import Subject
from dashboard.components.report import opinion
from dashboard.glossary import explain
from dashboard.text import plain


def say_if_outdated(result: Examination, *, editable: bool) -> None:
    workspace = state.workspace()
    if examination.is_from_another_version(result):
        why = plain(wording.made_by(result))
    elif examination.item_has_changed(workspace, result):
        why = f"{result.item.label} has been changed since this result."
    elif examination.gallery_has_changed(workspace, result):
        why = "The gallery has changed since this result."
    else:
        return
    with st.container(key="outdated", horizontal=True, vertical_alignment="center"):
        st.markdown(f":material/history: **{why}** It stays on record as it is.", width="stretch")
        if editable and st.button("Run again", key="run-again", icon=":material/refresh:"):
            asking.ask_again(result)


def show(subject: Subject) -> None:
    state_suitability(subject.result.item)
    with st.container(border=True, key="verdict", gap="xsmall"):
        if subject.case.withheld:
            _blind(subject)
        elif subject.is_weighed:
            _outcome(subject)
        else:
            _runner_up(subject)


def state_suitability(item: CaseItem) -> None:
    """What the questioned writing allows, to be read before any result."""
    parts = items.engine_item(state.workspace(), item).parts
    found = [suitability(writing, item.kind) for writing in parts]
    facts = counted(len(parts), "pooled sample")
    if len(found) == 1:
        (fit,) = found
        facts = f"{fit.amount} · {fit.complexity} · {fit.sampling}"
        facts += f" · instrument: {fit.instrument.lower()}"
    concerns = " ".join({concern: None for fit in found for concern in fit.concerns})
    st.caption(
        f"**Suitability.** {plain(facts)}." + f" :orange[{plain(concerns)}]" * bool(concerns)
    )


def _outcome(subject: Subject) -> None:
    result, comparison = subject.result, subject.result.comparison
    ratio = wording.reported_ratio(result)
    words, *figure = st.columns([2.6, 1] if ratio else 1, gap=20)
    with words.container(gap="xsmall"):
        st.markdown(_badge(subject))
        st.subheader(plain(_headline(subject)), anchor=False)
        reason = "" if comparison.copy_notice else comparison.reason
        st.caption(plain(f"{reason} {_how_chosen(subject)}"))
    if ratio:
        with figure[0].container(gap=None):
            st.metric("Likelihood ratio", scale.ratio_text(ratio), help=explain("likelihood ratio"))
            other = "a simulation" if ratio.alternative == "simulation" else "another writer"
            st.caption(f"Above 1 it favours the same writer, and below 1 {other}.")
    warnings = [
        f"{caution.message} {caution.advice}"
        + " See the Known writing tab." * (caution.code == "misfit")
        for caution in comparison.cautions
    ]
    if result.in_another_name and comparison.score is None:
        warnings.append(
            "Ask this person to write the disputed name. Add those attempts on the Cases "
            "page, under Suspect, and compare again."
        )
    for warning in warnings:
        st.markdown(f":orange[:material/warning:] :small[{plain(warning)}]")
    if result.kind == "text" and not ratio:
        state.link("charts", "Put the same words side by side on Charts", ":material/grid_view:")


def _badge(subject: Subject) -> str:
    """Green only where the writer is put forward, and the laboratory's scale calls it support."""
    comparison, ratio = subject.result.comparison, wording.reported_ratio(subject.result)
    supported = ratio is not None and subject.scale.support(ratio.log10_lr) is not None
    colour, icon = "gray", "help"
    if supported and comparison.outcome == "candidate":
        colour, icon = "green", "check_circle"
    elif comparison.copy_notice or (supported and ratio and ratio.log10_lr < 0):
        colour, icon = "yellow", "warning"
    return f":{colour}-badge[:material/{icon}: {plain(wording.title(subject.result))}]"


def _headline(subject: Subject) -> str:
    """A name never stands alone, where it would read as an identification."""
    result = subject.result
    if result.mode != "search":
        return wording.task(result, subject.name or "")
    if subject.name is None:
        return "No writer could be scored"
    if names_writer(result):
        return f"Most like {subject.name}"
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
            st.caption("A search gives a ratio only for the writer who comes first.")
        if st.button(
            "Compare with this writer", key="weigh", disabled=subject.case.status == "closed"
        ):
            asking.ask(subject.result.item, writer=subject.writer)


def _blind(subject: Subject) -> None:
    result = subject.result
    topic = topic_of(result) if result.other_item else Topic(result.item.id, subject.writer)
    row = st.container(horizontal=True, wrap=False, vertical_alignment="center")
    row.markdown(
        ":material/visibility_off: **Blind case.** Names, ranks and scores stay hidden until you "
        "record your own opinion on each compared item. The reveal is logged.",
        width="stretch",
    )
    with row.popover("Record an opinion", width=170), st.container(width=380):
        other = result.other_item.label if result.other_item else subject.name
        opinion.record(subject.case, topic, listed([result.item.label, other or ""]))
    with row:
        opinion.offer_reveal(subject.case)
