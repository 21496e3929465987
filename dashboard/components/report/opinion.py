"""The examiner's own opinions, and a second examiner's sign-off."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from core.casework import cases
from core.casework.cases import examination, opinions
from core.casework.workspace import settings
from core.plurals import spans
from core.records import Case, CaseItem, Opinion, Topic
from core.report.content import standing
from core.report.topics import entries, topic_title
from core.report.wording import minute
from dashboard import state
from dashboard.components.case.particulars import case_form
from dashboard.components.current import Current
from dashboard.components.fields import RecordForm, refuse_unsaved
from dashboard.components.notices import plain_errors
from dashboard.components.paging import page_offset
from dashboard.text import plain

TOPICS_A_PAGE = 4


def _titles(case: Case, held: Sequence[CaseItem], topics: Sequence[Topic]) -> dict[Topic, str]:
    names = cases.writer_names(state.workspace(), case, {t.writer for t in topics if t.writer})
    labels = {item.id: item.label for item in held}
    return {topic: topic_title(topic, labels, names) for topic in topics}


def record(case: Case, topic: Topic, title: str) -> Opinion:
    """The fields of one opinion. Returns it as it is stored."""
    workspace = state.workspace()
    meanings = settings.opinion_scale(workspace).meanings
    # Keys reach the browser, so in a blind case a writer's own code must not be in them.
    form = RecordForm(
        f"opinion-{case.id}-{hash(topic)}",
        f"Opinion on {title}",
        lambda: cases.get_case(workspace, case.id).opinion_on(topic),
        partial(opinions.record_opinion, workspace, case.id),
        disabled=case.status == "closed",
    )
    explained = "\n".join(f"- **{plain(level)}.** {plain(m)}" for level, m in meanings.items())
    form.choice(
        "level",
        f"Opinion on **{plain(title)}**",
        {"": "None yet"} | {level: level for level in meanings},
        help=f"InkTrace never suggests a level.\n\n{explained}",
    )
    form.prose("reasons", "Reasons", height=80)
    return form.record


def record_all(now: Current) -> None:
    """The observations, and an opinion for each item and writer."""
    case, added = now.case, f"added-topics-{now.case.id}"
    form = case_form(case)
    hint = "Likenesses and differences, against the writer's natural variation."
    form.prose("observations", "Observations", placeholder=hint)
    results = standing(examination.examinations_of(state.workspace(), case.id))
    listed = [entry.topic for entry in entries(case, now.items, results)]
    titles = _titles(case, now.items, [*state.recall(added, []), *listed])
    topics = list(titles)
    rows = st.container()
    offset = page_offset(len(topics), TOPICS_A_PAGE, key=f"topics-page-{case.id}")
    given = {opinion.topic for opinion in case.opinions}
    for topic in topics[offset : offset + TOPICS_A_PAGE]:
        with rows.container(border=True, gap="xsmall"):
            opinion = record(case, topic, titles[topic])
            rest = {
                t: titles[t]
                for t in topics
                if t not in given and replace(t, item=topic.item) == topic
            }
            if opinion.level and topic.item and len(rest) > 1 and now.editable:
                _offer_repeat(case, opinion, rest)
    form.status()
    if now.editable and (topic_added := _offer_topic(now)):
        state.remember(added, [topic_added, *state.recall(added, [])])
        st.rerun()


def _offer_repeat(case: Case, opinion: Opinion, rest: dict[Topic, str]) -> None:
    key, topics = f"repeat-{hash(opinion.topic)}-{len(rest)}", list(rest)
    with st.popover("Give the same opinion on other items", type="tertiary"), plain_errors():
        chosen = st.multiselect(
            "On", range(len(topics)), format_func=lambda n: rest[topics[n]], key=key
        )
        if st.button("Give it", key=f"{key}-give", disabled=not chosen):
            opinions.repeat_opinion(
                state.workspace(), case.id, opinion, [topics[n] for n in chosen]
            )
            st.rerun()


def _offer_topic(now: Current) -> Topic | None:
    """An examiner may hold an opinion on what the software was never asked."""
    labels = {item.id: item.label for item in now.items}
    writers = {None: "No writer: the item alone"} | examination.writers_of(
        state.workspace(), now.case
    )
    with st.popover("An opinion on something else", icon=":material/add:", type="tertiary"):
        item = st.selectbox("Item", labels, format_func=labels.__getitem__, key="topic-item")
        writer = st.selectbox(
            "Writer",
            writers,
            format_func=lambda code: writers.get(code, code),
            key="topic-writer",
            accept_new_options=True,
            help="Type a name for somebody whose known writing is only on paper.",
        )
        topic = Topic(item, writer) if writer in writers else Topic(item, person=writer or "")
        return topic if st.button("Add", key="add-topic") else None


def offer_reveal(case: Case) -> None:
    missing = cases.awaiting_blind_opinion(state.workspace(), case.id)
    wanted = f"First record an opinion on {spans(missing)}." if missing else None
    closed = case.status == "closed"
    if st.button("Reveal the results", key="reveal", type="primary", disabled=closed, help=wanted):
        with plain_errors():
            refuse_unsaved()
            cases.reveal(state.workspace(), case.id)
            st.rerun()


def review(case: Case) -> None:
    workspace, key = state.workspace(), f"review-{case.id}"
    latest = cases.last_change(cases.log_entries(workspace, case.id)).number
    # The state that was on the screen, so that nobody signs for a change they have not seen.
    seen = state.recall(f"{key}-seen", latest)
    if case.reviewer:
        st.markdown(f":green[:material/verified:] Signed off by {plain(case.reviewer)}")
        st.caption(f"{minute(case.reviewed_at)}. Any change to the case withdraws the sign-off.")
    elif case.status == "closed":
        st.caption("The case is closed without a sign-off. Reopen it to give one.")
    else:
        with st.form(key, border=False), plain_errors():
            if user := state.user():
                st.caption(plain(f"A second examiner signs here. You are signed in as {user}."))
            row = st.container(horizontal=True, vertical_alignment="bottom")
            name = row.text_input("Reviewer's name", max_chars=200, key=f"{key}-reviewer")
            if row.form_submit_button("Sign off", key=f"{key}-sign-off"):
                refuse_unsaved()
                cases.sign_off(workspace, case.id, name, seen_change=seen)
                st.rerun()
    state.remember(f"{key}-seen", latest)
