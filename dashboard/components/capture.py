"""Taking request samples, a population's writing, or a trial, on the pad."""

from datetime import date

import streamlit as st

from core.casework import gallery
from core.casework.gallery import capture
from core.casework.gallery.standard_text import LINES_A_PART, STANDARD_TEXT
from core.charts import palette
from core.ink.details import Details, Kind
from core.plurals import counted
from core.records import SampleRecord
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
            persist_state="session",
        ).strip()
        kind, prompt, device = _task()
        wanted = st.number_input(
            "Repeats", 1, 100, _USUAL_REPEATS, key="capture-repeats", persist_state="session"
        )
        session = st.text_input(
            "Session",
            date.today().isoformat(),
            key="capture-session",
            help=explain("session"),
            persist_state="session",
        )
    details = Details(
        text=prompt, session=session.strip(), device=device, date=date.today().isoformat()
    )
    written = capture.captured(workspace, writer, kind, details.session)
    taken = [record for record in written if record.details.text == prompt]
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
                population = bool(capture.is_population_writer(workspace, writer))
                capture.enrol_capture(workspace, log, writer, kind, details, population=population)
                state.reset_widget("pad")
                st.rerun()
        if writer:
            _taken_so_far(taken, wanted)
        else:
            st.info("Name the writer first. Each sample is enrolled as soon as you accept it.")


def take_population_writing() -> None:
    """Lead one volunteer after another through the standard text, a line at a time."""
    workspace, today = state.workspace(), date.today().isoformat()
    sheet, setup = st.columns([3, 1], gap="medium")
    with setup:
        writer = st.text_input(
            "Volunteer",
            key=state.widget_key("capture-volunteer"),
            placeholder="A name or a code",
            help=explain("population writer"),
            live=True,
            persist_state="session",
        ).strip()
        device, lines = _device(), _standard_lines()
        st.caption(
            "Use the device of the questioned writing. Volunteers who return on another day make "
            "the ratios more trustworthy."
        )
        state.link("gallery", "See how many are still needed", ":material/groups:")
    written = capture.captured(workspace, writer, "text", today)
    left = [at for at, line in enumerate(lines) if line not in {r.details.text for r in written}]
    is_candidate = capture.is_population_writer(workspace, writer) is False
    with sheet:
        if not left:
            st.success(f"{plain(writer)} has written the whole text. Thank you.")
            if st.button("Next volunteer", key="capture-next", type="primary"):
                state.reset_widget("capture-volunteer")
                st.rerun()
            return
        _instruction("text", lines[left[0]])
        log = writing_pad(
            sheet=state.widget_key("pad"),
            colour=palette.KNOWN_ON_ANY,
            action="Enrol this line",
            ready=bool(writer) and not is_candidate,
        )
        if log:
            part = f"{today}, part {left[0] // LINES_A_PART + 1}"
            details = Details(
                text=lines[left[0]], session=today, document=part, device=device, date=today
            )
            with plain_errors():
                capture.enrol_capture(workspace, log, writer, "text", details, population=True)
                state.reset_widget("pad")
                st.rerun()
        if is_candidate:
            st.warning(
                f"{plain(writer)} is a candidate in the gallery. Give the volunteer another name, "
                "or take this writing under Request samples."
            )
        elif writer:
            done = len(lines) - len(left)
            st.progress(done / len(lines), f"{done} of {counted(len(lines), 'line')} enrolled")
        else:
            st.info(
                "Name the volunteer first. They join the population, and are never a candidate."
            )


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
    kind = choose_kind(key="capture-kind", remembered=True)
    prompt = ""
    if kind == "text":
        prompt = st.text_input(
            "Prompt", key="capture-prompt", help=explain("prescribed text"), persist_state="session"
        )
    return kind, prompt.strip(), _device()


def _device() -> str:
    return st.text_input(
        "Device",
        key="capture-device",
        placeholder="Optional",
        help="Pressure and pen angles are compared only within one device, and a ratio for text "
        "needs a population from the same one.",
        persist_state="session",
    ).strip()


def _standard_lines() -> list[str]:
    with st.popover("Text to copy", width="stretch"):
        typed = st.text_area(
            "One line for each sheet. Use the script and language of your cases.",
            "\n".join(STANDARD_TEXT),
            key="capture-standard-text",
            height=320,
            width=420,
            persist_state="session",
        )
    return list(dict.fromkeys(filter(None, map(str.strip, typed.splitlines())))) or [*STANDARD_TEXT]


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
