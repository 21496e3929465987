"""What was found, with each writer open to correction before anything is stored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

import pandas as pd
import streamlit as st

from core.casework import gallery
from core.casework.gallery import intake, overview
from core.evidence.kinds import LIKE_TEXT, mostly_running_text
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
from dashboard.text import plain

_MOST_PICTURES = 60
_MOST_FILE_ROWS = 2000
_MOST_REMARKS = 5


def preview(uploads: Sequence[Upload], writer: str) -> tuple[list[Source], bool] | None:
    """The labelled sources and whether they are population, once the examiner confirms."""
    key = state.widget_key(FILES)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.subheader(f"Found {counted(len(uploads), 'file')}", anchor=False)
        kind = (
            None if all(upload.source.kind for upload in uploads) else _ask_for_kind(uploads, key)
        )
        population = st.checkbox(
            "Population writers", key=f"{key}-population", help=explain("population writer")
        )
        by_file = len(uploads) <= _MOST_FILE_ROWS and st.toggle(
            "A row for each file", not all(u.writer for u in uploads), key=f"{key}-by-file"
        )
    named = [
        replace(
            upload,
            source=source,
            writer=source.writer if source.writer == writer != "" else upload.writer,
        )
        for upload in uploads
        for source in [intake.labelled(upload.source, writer=writer, kind=kind)]
    ]
    chosen = _table(named, by_file, key)
    labels = ((upload.source.name, name, upload.label) for upload, name in chosen)
    if disagreements := intake.disagreements(labels):
        more = [f"The same holds for {len(disagreements) - _MOST_REMARKS:,} more writers."]
        shown = disagreements[:_MOST_REMARKS] + more * (len(disagreements) > _MOST_REMARKS)
        st.warning("\n\n".join(map(plain, shown)))
    _tell_of_other_kind([upload for upload, _ in chosen])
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


def _ask_for_kind(uploads: Sequence[Upload], key: str) -> Kind | None:
    """Short writing may be a signature or a word, so only a gallery of signatures settles it."""
    likely: Kind | None = "signature" if gallery.kinds(state.workspace()) == ["signature"] else None
    if mostly_running_text([upload.loaded.samples[0] for upload in uploads]):
        likely = "text"
    st.markdown("They hold", width="content")
    return st.segmented_control(
        "Kind of writing",
        list(KIND_TITLES),
        default=likely,
        format_func=KIND_TITLES.__getitem__,
        key=f"{key}-kind-{likely}",
        label_visibility="collapsed",
    )


def _tell_of_other_kind(uploads: Sequence[Upload]) -> None:
    signatures = [u.loaded.samples[0] for u in uploads if u.source.kind == "signature"]
    unnamed_texts = [
        u.loaded.samples[0]
        for u in uploads
        if u.source.kind == "text" and not u.loaded.details.text
    ]
    if mostly_running_text(signatures):
        st.warning(f"{LIKE_TEXT} Choose Text, unless they all repeat one phrase.")
    if unnamed_texts and not mostly_running_text(unnamed_texts):
        st.info(
            "These are as short as signatures. Enrol them as text only if they are words or "
            "characters."
        )


def _table(uploads: Sequence[Upload], by_file: bool, key: str) -> list[tuple[Upload, str]]:
    """The files that stay ticked, each with its writer as edited."""
    # Edits are kept for each file, so that they outlive any regrouping of the rows.
    renamed: dict[tuple[str, str], str] = state.memo(f"{FILES}-renamed", key, dict)
    unticked: set[str] = state.memo(f"{FILES}-unticked", key, set)

    def grouped() -> tuple[str, dict[tuple[int, str, bool], list[int]]]:
        groups: dict[tuple[int, str, bool], list[int]] = {}
        for position, upload in enumerate(uploads):
            name = renamed.get((upload.source.name, upload.writer), upload.writer)
            row = position if by_file else 0, name, upload.source.name not in unticked
            groups.setdefault(row, []).append(position)
        return uuid4().hex, groups

    # The editor keeps its edits by row number, so it must not outlive the rows that it was given.
    found = tuple((upload.source.name, upload.writer) for upload in uploads)
    edition, groups = state.memo(f"{FILES}-rows", (key, by_file, found), grouped)
    rows = [[uploads[position] for position in group] for group in groups.values()]
    table = pd.DataFrame(
        {
            "Enrol": [ticked for _, _, ticked in groups],
            "Writer": [name for _, name, _ in groups],
            "Holds": [_contents(row) for row in rows],
            "Sessions": [_sessions(row) for row in rows],
            "File" if by_file else "First file": [row[0].source.name for row in rows],
        }
    )
    if not table["Sessions"].any():
        del table["Sessions"]
    pictures = [
        thumbnail(row[0].loaded.samples[0], width=130, height=44) for row in rows[:_MOST_PICTURES]
    ]
    table.insert(1, "Writing", pd.Series(pictures))
    edited = st.data_editor(
        table,
        key=f"{key}-table-{edition}",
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
    chosen = []
    for row, name, ticked in zip(rows, names, edited["Enrol"], strict=True):
        for upload in row:
            renamed[upload.source.name, upload.writer] = name
            if ticked:
                unticked.discard(upload.source.name)
                chosen.append((upload, name))
            else:
                unticked.add(upload.source.name)
    return chosen


def _sessions(row: Sequence[Upload]) -> str:
    return ", ".join(filter(None, dict.fromkeys(upload.source.details.session for upload in row)))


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
    source = upload.source.by(writer)
    if common == Details():
        return source
    stated = {name: value for name, value in vars(upload.loaded.details).items() if value}
    return replace(source, details=replace(common, **stated))
