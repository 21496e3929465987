"""The parts of the Settings page."""

from dataclasses import replace
from typing import get_args

import pandas as pd
import streamlit as st

from core.casework.reports import letterhead
from core.casework.workspace import backup, settings
from core.errors import InputError
from core.evidence.scale import Band, VerbalScale
from core.plurals import counted
from core.report.content import Paper
from dashboard import state
from dashboard.components.notices import plain_errors
from dashboard.components.progress import progress_bar

_FAULTS_SHOWN = 1000


def _saved(name: str) -> None:
    state.reset_widget(name)
    state.flash("Saved.")
    st.rerun()


def letterhead_form() -> None:
    workspace, key = state.workspace(), state.widget_key("letterhead")
    held, papers = letterhead.load(workspace), get_args(Paper)
    with st.form(key, border=False), plain_errors():
        name = st.text_input("Laboratory's name", held.name, max_chars=200, key=f"{key}-name")
        address = st.text_area("Address", held.address, 80, max_chars=300, key=f"{key}-address")
        logo = held.logo
        if logo:
            row = st.container(horizontal=True, vertical_alignment="center")
            row.image(logo, width=96, output_format="PNG")
            logo = b"" if row.checkbox("Remove the logo", key=f"{key}-remove") else logo
        file = st.file_uploader(
            "Logo",
            ["png", "jpg", "jpeg"],
            key=f"{key}-logo",
            max_upload_size=letterhead.MAX_LOGO_BYTES >> 20,
        )
        paper = st.radio(
            "Paper", papers, papers.index(held.paper), horizontal=True, key=f"{key}-paper"
        )
        if st.form_submit_button("Save", key="save-letterhead"):
            logo = letterhead.as_logo(file.getvalue(), file.name) if file else logo
            edited = replace(held, name=name.strip(), address=address.strip(), logo=logo)
            letterhead.save(workspace, replace(edited, paper=paper))
            _saved("letterhead")


def verbal_scale() -> None:
    workspace, key = state.workspace(), state.widget_key("scale")
    held = settings.verbal_scale(workspace)
    with st.form(key, border=False), plain_errors():
        rows = st.data_editor(
            pd.DataFrame(held.bands).astype({"from_ratio": float}),
            column_config={
                "from_ratio": st.column_config.NumberColumn("From a ratio of", format="localized"),
                "support": st.column_config.TextColumn("… support", max_chars=60),
            },
            num_rows="dynamic",
            hide_index=True,
            key=f"{key}-bands",
        )
        row = st.container(horizontal=True)
        if row.form_submit_button("Save", key="save-scale"):
            settings.save_verbal_scale(workspace, scale_from(rows))
            _saved("scale")
        if row.form_submit_button("Restore the default", key="default-scale", type="tertiary"):
            settings.save_verbal_scale(workspace, VerbalScale())
            _saved("scale")


def scale_from(rows: pd.DataFrame) -> VerbalScale:
    rows = rows.dropna(how="all").sort_values("from_ratio")
    if rows.isna().any(axis=None):
        raise InputError("Every step of the scale needs both a ratio and its words.")
    return VerbalScale(tuple(Band(float(r), words.strip()) for r, words in rows.to_numpy()))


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
    st.caption("Head of the chain. Keep a copy outside this computer.")
    st.code(found.head, language=None, wrap_lines=True)
