"""What was found, with each writer open to correction before anything is stored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
import streamlit as st

from core.casework import gallery
from core.casework.gallery import intake, overview
from core.formats.source import Source
from core.ink.details import Details, Kind
from core.plurals import counted
from dashboard import state
from dashboard.components.details import details_fields
from dashboard.components.enrol.choice import FILES
from dashboard.components.kind import KIND_TITLES
from dashboard.components.uploads import Upload
from dashboard.figures.ink import thumbnail
from dashboard.glossary import explain

_MOST_PICTURES = 60
_MOST_FILE_ROWS = 2000


def preview(uploads: Sequence[Upload], writer: str) -> tuple[list[Source], bool] | None:
    """The labelled sources and whether they are population, once the examiner confirms."""
    key = state.widget_key(FILES)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.subheader(f"Found {counted(len(uploads), 'file')}", anchor=False)
        kind = None if all(upload.source.kind for upload in uploads) else _ask_for_kind(key)
        population = st.checkbox(
            "Population writers", key=f"{key}-population", help=explain("population writer")
        )
        by_file = len(uploads) <= _MOST_FILE_ROWS and st.toggle(
            "A row for each file", not all(u.writer for u in uploads), key=f"{key}-by-file"
        )
    named = [
        replace(upload, source=source, writer=source.writer or upload.writer)
        for upload in uploads
        for source in [intake.labelled(upload.source, writer=writer, kind=kind)]
    ]
    chosen = _table(named, by_file, key)
    with st.expander("Session, date, device and other details"):
        st.caption("They apply wherever neither the manifest nor the file says otherwise.")
        details = details_fields(Details(), key=key)

    obstacle = _obstacle(chosen)
    with st.container(horizontal=True, vertical_alignment="center"):
        label = f"Enrol {counted(len(chosen), 'file')}"
        confirmed = st.button(label, key="enrol", type="primary", disabled=bool(obstacle))
        st.caption(obstacle or _consequence(chosen))
    if confirmed and not obstacle:
        return [_completed(upload, name, details) for upload, name in chosen], population
    return None


def _ask_for_kind(key: str) -> Kind | None:
    held = gallery.kinds(state.workspace())
    st.markdown("They hold", width="content")
    return st.segmented_control(
        "Kind of writing",
        list(KIND_TITLES),
        default=held[0] if len(held) == 1 else None,
        format_func=KIND_TITLES.__getitem__,
        key=f"{key}-kind",
        label_visibility="collapsed",
    )


def _table(uploads: Sequence[Upload], by_file: bool, key: str) -> list[tuple[Upload, str]]:
    """The files that stay ticked, each with its writer as edited."""
    groups: dict[str | int, list[Upload]] = {}
    for position, upload in enumerate(uploads):
        groups.setdefault(position if by_file else upload.writer, []).append(upload)
    rows = list(groups.values())
    table = pd.DataFrame(
        {
            "Enrol": True,
            "Writer": [row[0].writer for row in rows],
            "Holds": [_contents(row) for row in rows],
            "File" if by_file else "First file": [row[0].source.name for row in rows],
        }
    )
    pictures = [
        thumbnail(row[0].loaded.samples[0], width=130, height=44) for row in rows[:_MOST_PICTURES]
    ]
    table.insert(1, "Writing", pd.Series(pictures))
    # Edits are kept by row number, so they must not outlive the rows that they were made on.
    identity = hash(tuple((row[0].source.name, row[0].writer) for row in rows))
    edited = st.data_editor(
        table,
        key=f"{key}-table-{identity}",
        hide_index=True,
        disabled=[name for name in table if name not in ("Enrol", "Writer")],
        row_height=46,
        height=min(38 + 46 * len(rows), 268),
        placeholder="",
        column_config={
            "Enrol": st.column_config.CheckboxColumn(width=50),
            "Writing": st.column_config.ImageColumn(width=130),
            "Writer": st.column_config.TextColumn(width="medium", help="Double-click to change."),
        },
    )
    names = edited["Writer"].fillna("").str.strip()
    return [
        (upload, name)
        for row, name, ticked in zip(rows, names, edited["Enrol"], strict=True)
        if ticked
        for upload in row
    ]


def _contents(row: Sequence[Upload]) -> str:
    nouns = Counter("simulation" if u.source.simulation else u.source.kind or "file" for u in row)
    return ", ".join(counted(number, noun) for noun, number in nouns.items())


def _obstacle(chosen: Sequence[tuple[Upload, str]]) -> str:
    if not chosen:
        return "Tick at least one row."
    if unnamed := sum(not name for _, name in chosen):
        return f"Name the writer of {counted(unnamed, 'file')}, above or in the table."
    if not all(upload.source.kind for upload, _ in chosen):
        return "Say whether these are signatures or text."
    return ""


def _consequence(chosen: Sequence[tuple[Upload, str]]) -> str:
    new, known = overview.count_new_and_known(state.workspace(), {name for _, name in chosen})
    whom = [counted(new, "new writer")] if new else []
    whom += [f"{counted(known, 'writer')} already in the gallery"] if known else []
    return f"For {' and '.join(whom)}. Files that are enrolled already will be skipped."


def _completed(upload: Upload, writer: str, common: Details) -> Source:
    source = replace(upload.source, writer=writer)
    if common == Details():
        return source
    stated = {name: value for name, value in vars(upload.loaded.details).items() if value}
    return replace(source, details=replace(common, **stated))
