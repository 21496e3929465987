"""The parts of the Settings page."""

from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

import streamlit as st

from core.casework.reports import letterhead
from core.casework.workspace import backup, settings
from core.errors import InputError
from core.evidence.opinion_scale import Level, OpinionScale
from core.evidence.scale import Band, VerbalScale
from core.plurals import counted
from core.report.content import Paper
from dashboard import state
from dashboard.components.fields import RecordForm
from dashboard.components.notices import plain_errors
from dashboard.components.progress import progress_bar

_FAULTS_SHOWN = 1000


def _saved(name: str) -> None:
    state.reset_widget(name)
    state.flash("Saved.")
    st.rerun()


def letterhead_form() -> None:
    workspace = state.workspace()
    save = partial(letterhead.amend, workspace)
    form = RecordForm("letterhead", "Letterhead", partial(letterhead.load, workspace), save)
    held = form.record
    form.text("name", "Laboratory's name", max_chars=200)
    form.prose("address", "Address", height=80, max_chars=300)
    if held.logo:
        row = st.container(horizontal=True, vertical_alignment="center")
        row.image(held.logo, width=96, output_format="PNG")
        if row.button("Remove the logo", key="remove-logo", type="tertiary"):
            save(held, replace(held, logo=b""))
            _saved("logo")
    file = st.file_uploader(
        "Logo",
        ["png", "jpg", "jpeg"],
        key=state.widget_key("logo"),
        max_upload_size=letterhead.MAX_LOGO_BYTES >> 20,
    )
    if file:
        with plain_errors():
            save(held, replace(held, logo=letterhead.as_logo(file.getvalue(), file.name)))
            _saved("logo")
    papers = {paper: paper for paper in get_args(Paper)}
    form.choice("paper", "Paper", papers, st.radio, horizontal=True)
    form.prose(
        "declaration",
        "Declaration",
        placeholder="The words that your courts require. They are printed above the signature.",
    )
    form.status()


def opinion_scale() -> None:
    workspace = state.workspace()
    form = RecordForm(
        "opinion-scale",
        "Scale of opinions",
        lambda: _TypedScale.of(settings.opinion_scale(workspace)),
        lambda _, edited: settings.save_opinion_scale(workspace, edited.scale()),
    )
    form.text("name", "Name", max_chars=200, help="It completes “Levels of opinion are on …”.")
    form.prose(
        "levels",
        "Levels",
        height=260,
        help="Write one level on each line: its name, a colon, and a sentence that says what "
        "it means.",
    )
    form.status()
    if st.button("Restore the default", key="default-opinion-scale", type="tertiary"):
        settings.save_opinion_scale(workspace, OpinionScale())
        st.rerun()


@dataclass(frozen=True)
class _TypedScale:
    """A scale of opinions with its levels as lines of text."""

    name: str
    levels: str

    @classmethod
    def of(cls, scale: OpinionScale) -> "_TypedScale":
        lines = (f"{level.name}: {level.meaning}".removesuffix(": ") for level in scale.levels)
        return cls(scale.name, "\n".join(lines))

    def scale(self) -> OpinionScale:
        lines = (line.partition(":") for line in self.levels.splitlines() if line.strip())
        return OpinionScale(self.name, tuple(Level(n.strip(), m.strip()) for n, _, m in lines))


def verbal_scale() -> None:
    workspace = state.workspace()
    form = RecordForm(
        "verbal-scale",
        "Verbal scale",
        lambda: _TypedBands.of(settings.verbal_scale(workspace)),
        lambda _, edited: settings.save_verbal_scale(workspace, edited.scale()),
    )
    form.prose(
        "steps",
        "Steps",
        height=150,
        help="Write one step on each line: the ratio at which it starts, a colon, and the "
        "words before “support”.",
    )
    form.status()
    if st.button("Restore the default", key="default-scale", type="tertiary"):
        settings.save_verbal_scale(workspace, VerbalScale())
        st.rerun()


@dataclass(frozen=True)
class _TypedBands:
    """A verbal scale as lines of text."""

    steps: str

    @classmethod
    def of(cls, scale: VerbalScale) -> "_TypedBands":
        return cls("\n".join(f"{band.from_ratio:.15g}: {band.support}" for band in scale.bands))

    def scale(self) -> VerbalScale:
        lines = (line.partition(":") for line in self.steps.splitlines() if line.strip())
        try:
            steps = sorted((float(ratio), words.strip()) for ratio, _, words in lines)
        except ValueError:
            raise InputError(
                "Write each step as in “1000: strong”, with no comma in the ratio."
            ) from None
        return VerbalScale(tuple(Band(*step) for step in steps))


def audit() -> None:
    if not st.button("Run the audit", key="audit", icon=":material/fact_check:"):
        return
    with progress_bar() as progress:
        found = backup.audit(state.workspace(), progress)
    checked = f"{counted(found.originals, 'original')} and a log of {found.entries:,}"
    if found.faults:
        st.error(
            f"Found {counted(len(found.faults), 'fault')} in {checked} entries. Stop using this "
            "workspace, and compare it with a backup.",
            icon=":material/gpp_bad:",
        )
        st.dataframe({"Fault": found.faults[:_FAULTS_SHOWN]}, hide_index=True)
    else:
        st.success(f"No fault found in {checked} entries.", icon=":material/verified_user:")
    st.caption(
        "This is the fingerprint of the log's latest entry. Keep a copy outside this computer."
    )
    st.code(found.head, language=None, wrap_lines=True)
