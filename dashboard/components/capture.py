"""Taking request samples, or a trial, on the pad."""

from datetime import date

import streamlit as st

from core.casework import gallery
from core.casework.gallery import capture
from core.ink.details import Details, Kind
from core.plurals import counted
from core.records import SampleRecord
from core.report import palette
from dashboard import state
from dashboard.components.kind import choose_kind
from dashboard.components.notices import plain_errors
from dashboard.components.pad import writing_pad
from dashboard.figures.ink import thumbnail
from dashboard.glossary import explain
from dashboard.text import plain

_USUAL_REPEATS = 10
_MOST_SHOWN = 12


def take_request_samples() -> None:
    workspace = state.workspace()
    sheet, setup = st.columns([3, 1], gap="medium")
    with setup:
        writer = st.text_input(
            "Writer",
            key=state.widget_key("capture-writer"),
            placeholder="A new or an enrolled name",
            live=True,
        ).strip()
        kind, prompt, device = _task()
        wanted = st.number_input("Repeats", 1, 100, _USUAL_REPEATS, key="capture-repeats")
        session = st.text_input(
            "Session", date.today().isoformat(), key="capture-session", help=explain("session")
        )
    details = Details(
        text=prompt, session=session.strip(), device=device, date=date.today().isoformat()
    )
    taken = capture.captured(workspace, writer, kind, details)
    with sheet:
        _instruction(kind, prompt)
        log = writing_pad(
            sheet=state.widget_key("pad"),
            colour=palette.KNOWN_ON_ANY,
            action="Enrol this sample",
            ready=bool(writer),
        )
        if log:
            with plain_errors():
                capture.enrol_capture(workspace, log, writer, kind, details)
                state.reset_widget("pad")
                st.rerun()
        if writer:
            _taken_so_far(taken, wanted)
        else:
            st.info("Name the writer first. Each sample is enrolled as soon as you accept it.")


def take_trial() -> None:
    sheet, setup = st.columns([3, 1], gap="medium")
    with setup:
        kind, prompt, device = _task()
        st.caption(
            "The writing becomes the questioned item of a draft case, and does not join the "
            "gallery. Enrol a few request samples first, then see whether you are found."
        )
    with sheet:
        _instruction(kind, prompt)
        log = writing_pad(
            sheet=state.widget_key("pad"), colour=palette.QUESTIONED, action="Examine", ready=True
        )
        if log:
            details = Details(text=prompt, device=device, date=date.today().isoformat())
            item = capture.start_trial(state.workspace(), log, kind, details)
            state.go("examine", case=item.case, item=item.id, writer=None)


def _task() -> tuple[Kind, str, str]:
    """The kind, the words to write, and the device."""
    kind = choose_kind(key="capture-kind")
    prompt = ""
    if kind == "text":
        prompt = st.text_input("Prompt", key="capture-prompt", help=explain("prescribed text"))
    device = st.text_input(
        "Device",
        key="capture-device",
        placeholder="Optional",
        help="Pressure and pen angles are compared only within one device.",
        persist_state="session",
    )
    return kind, prompt.strip(), device.strip()


def _instruction(kind: Kind, prompt: str) -> None:
    free = "Sign as you usually do" if kind == "signature" else "Write a line as you usually do"
    st.subheader(f"Write: {plain(prompt)}" if prompt else free, anchor=False)


def _taken_so_far(taken: list[SampleRecord], wanted: int) -> None:
    if len(taken) >= wanted:
        st.success(
            f"{counted(len(taken), 'sample')} enrolled. A second session on another day shows "
            "more of the writer's natural variation."
        )
    else:
        st.progress(len(taken) / wanted, f"{len(taken)} of {wanted} enrolled")
    if taken:
        latest = gallery.load_samples(state.workspace(), [r.id for r in taken[-_MOST_SHOWN:]])
        st.image([thumbnail(sample, width=130, height=56) for sample in latest])
        state.link("writer", "Review or erase them", ":material/person:", writer=taken[0].writer)
