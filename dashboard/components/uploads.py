"""From uploaded files to readable sources, with a reason for each file that is not."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.casework.gallery import intake
from core.errors import InputError
from core.formats.discovery import from_uploads
from core.formats.loading import load_each
from core.formats.naming import AS_FOUND, Naming
from core.formats.options import TableProfile
from core.formats.source import Loaded, Source
from core.formats.tables.unclear import UnclearTableError
from core.plurals import counted
from dashboard import state
from dashboard.components.mapping import mapping_step
from dashboard.components.progress import progress_bar
from dashboard.text import plain

_KEPT_BYTES = 128 * 2**20
_REASONS_IN_FULL = 5


@dataclass(frozen=True)
class Upload:
    """A file that has been read without fault."""

    source: Source
    writer: str
    label: str
    """The writer according to the file or its name, where a folder has named another."""
    worth_mapping: bool

    @property
    def loaded(self) -> Loaded:
        return self.source.load()


@dataclass
class _Reading:
    token: Hashable
    sources: list[Source]
    results: dict[int, Upload | InputError] = field(default_factory=dict)
    size: int = 0
    offer_declined: bool = False

    def unclear(self) -> list[int]:
        return [i for i, result in self.results.items() if isinstance(result, UnclearTableError)]

    def worth_mapping(self) -> list[int]:
        return [i for i, r in self.results.items() if isinstance(r, Upload) and r.worth_mapping]

    def reasons(self) -> list[str]:
        return [str(result) for result in self.results.values() if type(result) is InputError]

    def read(self, positions: Sequence[int], profile: TableProfile | None = None) -> None:
        chosen = (self.sources[i] for i in positions)
        sources = [replace(s, options=replace(s.options, table=profile)) for s in chosen]
        with progress_bar(needs_engines=False) as progress:
            for done, loaded in enumerate(load_each(sources)):
                progress("Reading files", done, len(positions))
                if isinstance(loaded, InputError):
                    self.results[positions[done]] = loaded
                else:
                    self.size += len(loaded.data)
                    # The later files of a large archive are read again, to bound a tab's memory.
                    kept = self.size <= _KEPT_BYTES
                    self.results[positions[done]] = Upload(
                        sources[done].keeping(loaded) if kept else sources[done],
                        loaded.writer,
                        intake.folder_label(sources[done], loaded),
                        loaded.contents.worth_mapping,
                    )


def read_uploads(
    files: Sequence[UploadedFile] | None, *, key: str, naming: Naming = AS_FOUND
) -> list[Upload]:
    """Read what an uploader holds, once. Gives nothing while a table awaits its mapping."""
    if not files:
        state.forget(f"{key}-reading")
        show_reasons(state.recall(f"{key}-reasons", []))
        return []
    token = (*(file.file_id for file in files), naming)
    named = ((file.name, file.getvalue()) for file in files)
    return read_sources(lambda: from_uploads(named, naming=naming), token, key=key)


def read_sources(find: Callable[[], list[Source]], token: Hashable, *, key: str) -> list[Upload]:
    """As `read_uploads`, for any sources. They are found and read anew when `token` changes."""
    reading: _Reading | None = state.recall(f"{key}-reading")
    if reading is None or reading.token != token:
        reading = _Reading(token, find())
        reading.read(range(len(reading.sources)))
        state.remember(f"{key}-reading", reading)
        state.forget(f"{key}-reasons")
    show_reasons(reading.reasons())
    if unclear := reading.unclear():
        _ask_for_mapping(reading, unclear, key)
        return []
    if not reading.offer_declined and (doubtful := reading.worth_mapping()):
        _ask_for_mapping(reading, doubtful, key, optional=True)
        return []
    return [result for result in reading.results.values() if isinstance(result, Upload)]


def found_sources(key: str) -> list[Source]:
    """All that the last reading under this key found, readable or not."""
    reading: _Reading | None = state.recall(f"{key}-reading")
    return reading.sources if reading else []


def keep_reasons(key: str) -> None:
    """Call before emptying the uploader, so that the refusals stay until the next upload."""
    if reading := state.recall(f"{key}-reading"):
        state.remember(f"{key}-reasons", reading.reasons())


def _ask_for_mapping(
    reading: _Reading, unclear: list[int], key: str, *, optional: bool = False
) -> None:
    source = reading.sources[unclear[0]]
    with st.container(border=True):
        st.subheader("Say what the columns hold", anchor=False)
        others = f" The mapping will be tried on {counted(len(unclear) - 1, 'more table')}."
        why = (
            "has columns of unknown meaning, which may hold time, pressure or pen lifts"
            if optional
            else "is a table whose columns InkTrace cannot identify"
        )
        st.caption(f"{plain(source.name)} {why}." + (others if len(unclear) > 1 else ""))
        profile = mapping_step(source, key=f"{key}-{hash(reading.token)}-{unclear[0]}")
        label = "Leave this file out" if len(unclear) == 1 else "Leave these files out"
        label = "Go on without those columns" if optional else label
        leave_out = st.button(label, key=f"{key}-leave-out", type="tertiary")
    if profile:
        reading.read(unclear, profile)
        st.rerun()
    if leave_out and optional:
        reading.offer_declined = True
        st.rerun()
    if leave_out:
        for i in unclear:
            reading.results[i] = InputError(f"{reading.sources[i].name}: its columns are unmapped.")
        st.rerun()


def show_reasons(reasons: list[str]) -> None:
    if len(reasons) <= _REASONS_IN_FULL:
        for reason in reasons:
            st.error(plain(reason), icon=":material/error:")
    else:
        st.error(f"{counted(len(reasons), 'file')} were refused.", icon=":material/error:")
        st.dataframe({"File and reason": reasons}, hide_index=True, height=240)
