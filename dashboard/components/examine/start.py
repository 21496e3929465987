"""Where questioned writing comes in. An upload starts a draft case, with no form first."""

from collections.abc import Callable

import streamlit as st

from core.casework import cases, gallery
from core.casework.cases import items
from core.casework.charts import worked_chart
from core.casework.workspace import Workspace, demo
from core.charts import palette
from core.demo.collection import FORMS_TRUTH
from core.formats.limits import MAX_FILE_BYTES
from core.plurals import counted
from core.records import Case, Chart
from dashboard import state, warm_up
from dashboard.components.demo import offer_demo, warn_of_joining
from dashboard.components.notices import empty_state
from dashboard.components.progress import progress_bar
from dashboard.components.uploads import read_uploads
from dashboard.figures.ink import thumbnail
from dashboard.text import plain

_UPLOADER = "questioned"
_RECENT_CASES = 4


def welcome() -> None:
    """The page before there is a case."""
    st.title("Examine")
    if state.in_demo():
        _examples()
    st.markdown(
        "Add the **questioned** writing: a signature or a text, as the pen device recorded it. "
        "Study it here, compare it with known writers, then export a report."
    )
    with st.container(key="welcome"):
        box = st.container()
        blind = st.toggle(
            "Work blind",
            key="blind",
            help="Writers appear under codes, and scores stay hidden until you record an opinion.",
        )
        with box:
            take_files(None, blind=blind)
    if not gallery.kinds(state.workspace()):
        ask_for_known_writing()
    _recent_cases()


def ask_for_known_writing() -> None:
    advice = (
        "To compare, InkTrace needs writing whose authors are known. Enrol some, or look around "
        "first with synthetic writers."
    )
    with empty_state("The gallery is empty", advice, ":material/groups:"):
        state.link("enrol", "Enrol known writing", ":material/person_add:")
        offer_demo()


def take_files(case: Case | None, *, blind: bool = False) -> None:
    """Each file becomes an item of the case, or of a new draft."""
    files = st.file_uploader(
        "Questioned files",
        accept_multiple_files=True,
        key=state.widget_key(_UPLOADER),
        label_visibility="collapsed",
        max_upload_size=MAX_FILE_BYTES // 2**20,
    )
    warn_of_joining()
    uploads = read_uploads(files, key=_UPLOADER)
    if not uploads:
        return
    # Going on at once would wipe out what is said about the files that were not read.
    all_read = [upload.source.name for upload in uploads] == [file.name for file in files]
    if all_read or st.button(f"Examine {counted(len(uploads), 'file')}", type="primary"):
        workspace = state.workspace()
        token = files[0].file_id
        case = case or cases.start_case(workspace, token=token, blind=blind)
        read = [(upload.source, upload.loaded) for upload in uploads]
        with progress_bar(needs_engines=False) as progress:
            added = items.add_files(workspace, case.id, read, token=token, progress=progress)
        state.reset_widget(_UPLOADER)
        state.move(case=case.id, item=added[0].id if added else None)
        st.rerun()


def _examples() -> None:
    st.markdown("Choose a questioned sample of which the truth is known.")
    examples = demo.examples()
    for column, example in zip(st.columns(len(examples), border=True), examples, strict=True):
        with column:
            st.image(thumbnail(example.sample, palette.QUESTIONED), width="stretch")
            st.caption(plain(example.truth))
            st.space("stretch")
            if st.button(example.title, key=f"example-{example.name}", width="stretch"):
                item = demo.start_example(state.workspace(), example)
                state.go("examine", case=item.case, item=item.id)
    st.markdown("Or open a worked case.")
    chart, forms, note = st.columns(3, border=True)
    with chart:
        story = "The genuine signature and the simulation beside known ones, with annotations."
        if _offer_case("A comparison chart", story, "chart"):
            _open_chart(worked_chart.start_chart)
    with forms:
        if _offer_case("A heap of forms", FORMS_TRUTH, "forms"):
            state.go("groups", case=demo.start_forms(state.workspace()))
    with note:
        story = "Words from a note, beside the same words as its author wrote them at dictation."
        if _offer_case("An anonymous note", story, "note"):
            _open_chart(worked_chart.start_note)


def _offer_case(title: str, story: str, name: str) -> bool:
    st.caption(story)
    st.space("stretch")
    return st.button(title, key=f"example-{name}", width="stretch")


def _open_chart(start: Callable[[Workspace], Chart]) -> None:
    warm_up.wait()
    chart = start(state.workspace())
    state.go("charts", case=chart.case, chart=chart.id)


def _recent_cases() -> None:
    recent, total = cases.list_cases(state.workspace(), limit=_RECENT_CASES)
    if recent:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("Carry on with", width="content")
            for case in recent:
                state.link("examine", plain(case.reference), ":material/folder:", case=case.id)
            if total > len(recent):
                state.link("cases", "All cases")
