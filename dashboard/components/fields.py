"""Fields of a stored record, each of which is saved as it is left.

A field always shows what is stored. Whatever was typed is saved at the start of the next run,
before the page acts on any button. Text that cannot be saved, because somebody else changed the
same field or the record refuses it, waits in a notice above every page until its author decides.
"""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Any, Generic, TypeVar

import streamlit as st

from core.errors import ConflictError, InkTraceError
from core.formats.dates import iso_date
from dashboard import state
from dashboard.text import plain

Record = TypeVar("Record")
Path = tuple[str | int, ...]

_serials = count()


def _at(record: Any, path: Path) -> Any:
    for step in path:
        record = record[step] if isinstance(step, int) else getattr(record, step)
    return record


def _with(record: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    step = path[0]
    inner = _with(_at(record, (step,)), path[1:], value)
    if isinstance(step, int):
        return (*record[:step], inner, *record[step + 1 :])
    return replace(record, **{step: inner})


def _valued(stored: Any) -> dict[str, Any]:
    return {"value": stored}


def _day(typed: str) -> str:
    return typed and iso_date(typed)


@dataclass(eq=False)
class _Field:
    """One widget, and the stored value from which its user started."""

    form: "RecordForm[Any]"
    path: Path
    label: str
    key: str
    seen: Any
    worded: Callable[[Any], str]
    parsed: Callable[[Any], Any]
    joinable: bool
    outdated: bool = False

    @property
    def name(self) -> tuple[str, Path]:
        return self.form.key, self.path


@dataclass(eq=False)
class _Unsaved:
    """A notice of something that was entered and is not stored."""

    label: str
    title: str
    cause: str
    versions: dict[str, str]
    answers: dict[str, Callable[[], object]]
    """By each button's label, what it does besides removing the notice."""
    lapses_with: tuple[str, Path] | None = None
    """The field whose next saved value makes this notice needless."""
    serial: int = field(default_factory=_serials.__next__)


@dataclass
class _Tab:
    fields: dict[str, _Field] = field(default_factory=dict)
    latest: dict[tuple[str, Path], _Field] = field(default_factory=dict)
    last_saved: dict[str, str] = field(default_factory=dict)


def _tab() -> _Tab:
    return state.memo("fields", None, _Tab)


def _notices() -> list[_Unsaved]:
    return state.unsaved()


class RecordForm(Generic[Record]):
    """The fields of one frozen dataclass. Each method draws one and returns its stored value.

    `load()` reads the record as it is now. `save(seen, edited)` stores the difference, and raises
    an `InkTraceError` to refuse it. Both may be called on a later run, and on another page.
    `key` tells this record from all others, and `title` names it in a notice.

    A field is named by its attribute, or by a path such as `("parts", 0, "details", "date")`.
    Further options go to Streamlit's widget. Labels are Markdown.
    """

    def __init__(
        self,
        key: str,
        title: str,
        load: Callable[[], Record],
        save: Callable[[Record, Record], object],
        *,
        disabled: bool = False,
    ) -> None:
        self.key, self.title, self.load, self.save = key, title, load, save
        self.disabled = disabled
        self.record = load()

    def text(self, name: str | Path, label: str, **options: Any) -> str:
        """One line."""
        return self._field(name, label, st.text_input, _valued, options)

    def date(self, name: str | Path, label: str, **options: Any) -> str:
        """A day in any usual spelling, stored as ISO 8601. It can be emptied."""
        options = {"placeholder": "YYYY-MM-DD"} | options
        return self._field(name, label, st.text_input, _valued, options, parsed=_day)

    def prose(self, name: str | Path, label: str, **options: Any) -> str:
        """Several lines. After a clash, both people's texts can be kept."""
        return self._field(name, label, st.text_area, _valued, options, joinable=True)

    def switch(
        self, name: str | Path, label: str, widget: Callable[..., Any] = st.toggle, **options: Any
    ) -> bool:
        """Yes or no, as `st.toggle` or `st.checkbox`."""
        worded = {True: "Yes", False: "No"}.__getitem__
        return self._field(name, label, widget, _valued, options, worded)

    def choice(
        self,
        name: str | Path,
        label: str,
        choices: Mapping[Any, str],
        widget: Callable[..., Any] = st.selectbox,
        **options: Any,
    ) -> Any:
        """One of the keys of `choices`, shown by its words, as `st.selectbox` or `st.radio`."""

        def worded(value: Any) -> str:
            return choices.get(value, str(value))

        def starting(stored: Any) -> dict[str, Any]:
            values = list(dict.fromkeys([*choices, stored]))
            return {"options": values, "index": values.index(stored), "format_func": worded}

        return self._field(name, label, widget, starting, options, worded)

    def status(self) -> None:
        """A line that says how the form is saved, and what was saved last."""
        if last := _tab().last_saved.get(self.key):
            st.caption(f":material/check: Saved: {last}")
        elif not self.disabled:
            st.caption("Each field is saved as you leave it.")

    def _field(
        self,
        name: str | Path,
        label: str,
        widget: Callable[..., Any],
        starting: Callable[[Any], dict[str, Any]],
        options: dict[str, Any],
        worded: Callable[[Any], str] = str,
        *,
        parsed: Callable[[Any], Any] = lambda typed: typed,
        joinable: bool = False,
    ) -> Any:
        tab, path = _tab(), (name,) if isinstance(name, str) else name
        stored = _at(self.record, path)
        shown = tab.latest.get((self.key, path))
        if shown is None or shown.outdated or shown.seen != stored:
            # A new widget: old text left in the browser would pass for an edit of the new value.
            key = f"field-{self.key}-{next(_serials)}-{path[-1]}"
            shown = _Field(self, path, label, key, stored, worded, parsed, joinable)
            tab.fields[key] = tab.latest[shown.name] = shown
        shown.form = self
        disabled = options.pop("disabled", False) or self.disabled
        widget(
            label,
            key=shown.key,
            on_change=save_typed,  # A dialog runs again without the page around it.
            persist_state="session",
            disabled=disabled,
            **starting(stored),
            **options,
        )
        return stored


def save_typed() -> None:
    """Save each field of this tab that differs from what its user started from.

    It compares values, and does not rely on change events, since Streamlit abandons a run, with
    its events, at the next click.
    """
    for shown in list(_tab().fields.values()):
        typed = state.recall(shown.key, shown.seen)
        tidied = typed.strip() if isinstance(typed, str) else typed
        if shown.seen not in (typed, tidied):
            shown.outdated = not _store(shown, tidied, shown.seen)
            shown.seen = tidied


def _store(source: _Field, mine: Any, over: Any) -> bool:
    """Save `mine` in place of `over`, or else keep it in a notice."""
    form = source.form
    try:
        mine, record = source.parsed(mine), form.load()
        theirs = _at(record, source.path)
        if theirs not in (over, mine):
            _notices().append(_clash(source, mine, theirs))
            return False
        form.save(record, _with(record, source.path, mine))
    except Exception as refusal:
        again = partial(_store, source, mine, over)
        notice = _refused(source.label, form.title, source.worded(mine), refusal, again)
        notice.lapses_with = None if source.joinable else source.name  # prose is never dropped
        _notices().append(notice)
        return False
    _tab().last_saved[form.key] = source.label
    _notices()[:] = [notice for notice in _notices() if notice.lapses_with != source.name]
    return True


def _clash(source: _Field, mine: Any, theirs: Any) -> _Unsaved:
    kept = {"Keep mine": mine}
    if source.joinable and mine and theirs:
        kept = {"Keep both texts": f"{theirs}\n\n{mine}"} | kept
    return _Unsaved(
        source.label,
        source.form.title,
        "Someone else changed it while you were editing.",
        {"Yours": source.worded(mine), "Theirs": source.worded(theirs)},
        {label: partial(_store, source, value, theirs) for label, value in kept.items()}
        | {"Keep theirs": _nothing},
    )


def _refused(
    label: str, title: str, text: str, refusal: Exception, again: Callable[[], object]
) -> _Unsaved:
    if not isinstance(refusal, InkTraceError):  # Even a fault of our own must not cost the text.
        logging.getLogger(__name__).error("Saving failed", exc_info=refusal)
        refusal = InkTraceError("InkTrace met a fault of its own. Copy your text before reloading.")
    answers = {"Try again": again, "Discard mine": _nothing}
    cause = str(refusal)
    return _Unsaved(label, title, cause[:1].upper() + cause[1:], {"Yours": text}, answers)


def _nothing() -> None:
    """Leave what is stored as it is."""


def save_entered(label: str, title: str, text: str, save: Callable[[], object]) -> None:
    """Save text that came from no form, such as a pinned note. A refusal keeps it in a notice."""
    try:
        save()
    except Exception as refusal:
        again = partial(save_entered, label, title, text, save)
        _notices().append(_refused(label, title, text, refusal, again))


def refuse_unsaved() -> None:
    """Call before a step that freezes a record, such as issuing, signing off or closing."""
    if unsaved := _notices():
        raise ConflictError(
            f"What you entered under “{unsaved[0].label}” is not saved. Settle it first, "
            "in the notice at the top of the page."
        )


def show_unsaved() -> None:
    """The notices, in a container that is always there so that the page below keeps its place."""
    with st.container(key="unsaved"):
        for unsaved in _notices():
            with st.container(border=True, gap="xsmall"):
                _notice(unsaved)


def _notice(unsaved: _Unsaved) -> None:
    st.markdown(
        f":orange[:material/warning:] **Not saved: {unsaved.label}** "
        f"({plain(unsaved.title)}). {plain(unsaved.cause)}"
    )
    columns = st.columns(len(unsaved.versions))
    for column, (whose, text) in zip(columns, unsaved.versions.items(), strict=True):
        column.caption(whose)
        column.text(text or "(empty)")
    row = st.container(horizontal=True)
    for label in unsaved.answers:
        key = f"unsaved-{unsaved.serial}-{label}"
        row.button(label, key=key, on_click=_settle, args=(unsaved, label))


def _settle(unsaved: _Unsaved, answer: str) -> None:
    waiting = _notices()
    if unsaved in waiting:
        unsaved.answers[answer]()
        waiting[:] = [other for other in waiting if other is not unsaved]
