"""A case's named suspect: a writer of the gallery, or one whose writing stays with the case."""

from dataclasses import replace

import streamlit as st

from core.casework import cases, gallery
from core.casework.cases import items
from core.casework.gallery import intake
from core.casework.gallery.enrolment import enrol
from core.errors import InputError
from core.plurals import counted
from core.records import Case, WriterRecord
from dashboard import state
from dashboard.components.kind import choose_kind
from dashboard.components.notices import plain_errors
from dashboard.components.progress import progress_bar
from dashboard.components.uploads import keep_reasons, read_uploads
from dashboard.components.writer_picker import pick_writer
from dashboard.figures.ink import thumbnail
from dashboard.text import plain

_FILES = "suspect-files"
_THUMBNAILS = 8


def show(case: Case) -> None:
    workspace = state.workspace()
    suspect = gallery.writer(workspace, case.suspect) if case.suspect else None
    own, _ = gallery.list_writers(workspace, case=case.id, limit=None)
    writers = list(dict.fromkeys([suspect, *own] if suspect else own))
    if case.withheld and writers:
        st.markdown(
            f":material/visibility_off: This case names {counted(len(writers), 'writer')}. Until "
            "the results are revealed, Compare lists them under codes, and this page does not."
        )
    for writer in () if case.withheld else writers:
        _card(case, writer)
    if not suspect:
        st.caption("No suspect is named. The gallery can be searched without one.")
    if case.status == "closed":
        return
    left, right = st.columns([3, 2], border=True)
    with left, plain_errors():
        _add_own(case, suspect if suspect in own and not case.withheld else None)
    with right, plain_errors():
        st.markdown("**Or a writer of the gallery**")
        chosen = pick_writer("Writer", key=state.widget_key("gallery-suspect"))
        if st.button("Name as suspect", key="name-suspect", disabled=not chosen) and chosen:
            state.reset_widget("gallery-suspect")
            _name(case, chosen.code)


def _name(case: Case, code: str | None) -> None:
    cases.amend_case(state.workspace(), case, replace(case, suspect=code))
    st.rerun()


def _card(case: Case, writer: WriterRecord) -> None:
    workspace, named = state.workspace(), writer.code == case.suspect
    name = cases.writer_names(workspace, case, [writer.code])[writer.code]
    held = f"{counted(writer.signatures, 'signature')}, {counted(writer.texts, 'text sample')}"
    where = "kept to this case" if writer.case else "in the shared gallery"
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{plain(name)}**" + " :blue-badge[Suspect]" * named, width="content")
            st.caption(f"{held}, {where}", width="stretch")
            state.link("writer", "Samples", ":material/person:", writer=writer.code)
            label = "No longer the suspect" if named else "Name as suspect"
            if case.status != "closed" and st.button(label, key=f"suspect-{writer.code}"):
                _name(case, None if named else writer.code)
        genuine = [r.id for r in gallery.samples_of(workspace, writer.code) if not r.simulation]
        with st.container(horizontal=True):
            for sample in gallery.load_samples(workspace, genuine[:_THUMBNAILS]):
                st.image(thumbnail(sample, width=150, height=60))


def _add_own(case: Case, suspect: WriterRecord | None) -> None:
    workspace, key = state.workspace(), state.widget_key(_FILES)
    st.markdown("**Known writing for this case alone**")
    st.caption("It never joins the shared gallery, and no other case can search it.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name", suspect.name if suspect else "", key=f"{key}-{case.id}-name")
        kind = choose_kind(key="suspect-kind")
    attempted = _attempted_name(case) if kind == "signature" else ""
    files = st.file_uploader("Known writing", accept_multiple_files=True, key=f"{key}-{case.id}")
    uploads = read_uploads(files, key=_FILES)
    for reason in state.recall(f"{_FILES}-refused-{case.id}", []):
        st.error(plain(reason), icon=":material/error:")
    if not st.button("Add to the case", key="add-suspect", disabled=not uploads):
        return
    if not name.strip():
        raise InputError("Give the name of the person who wrote these.")
    sources = [intake.labelled(upload.source, writer=name, kind=kind) for upload in uploads]
    if attempted:
        # They are this suspect's known writing, even where their names label them as simulations.
        sources = [
            replace(s, simulation=False, details=replace(s.details, text=attempted))
            for s in sources
        ]
    with progress_bar() as progress:
        results = enrol(workspace, sources, case=case.id, progress=progress)
    state.remember(f"{_FILES}-refused-{case.id}", [r.reason for r in results if r.reason])
    state.flash(f"Added {counted(sum(r.status == 'added' for r in results), 'sample')}.")
    keep_reasons(_FILES)
    state.reset_widget(_FILES)
    added = next((result.code for result in results if result.code), None)
    _name(case, case.suspect or added)


def _attempted_name(case: Case) -> str:
    """The disputed name that the uploaded signatures are attempts at, if they are."""
    disputed = {item.signed_as for item in items.items_of(state.workspace(), case.id)} - {""}
    if not disputed:
        return ""
    return st.selectbox(
        "These are",
        ["", *sorted(disputed)],
        format_func=lambda name: f"Their attempts at “{name}”" if name else "Their own signature",
        key=f"attempts-{case.id}",
    )
