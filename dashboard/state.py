"""What one browser tab is working on. No other module touches Streamlit's session state.

The place lives in the address, so a reload loses nothing and each tab has its own.
"""

from collections.abc import Callable, Hashable
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import streamlit as st

from core.casework.workspace import Workspace, default_folder, open_workspace
from core.casework.workspace.demo import open_demo

VIEWS = Path(__file__).parent / "views"

Value = TypeVar("Value")

_PLACE, _USER, _FLASHES, _UNSAVED = "_place", "_user", "_flashes", "_unsaved"


@dataclass(frozen=True)
class Place:
    demo: bool = False
    case: int | None = None
    item: int | None = None
    examination: int | None = None
    chart: int | None = None
    writer: str | None = None
    """A writer's code, never the name: addresses stay in the browser's history."""

    @classmethod
    def parse(cls, query: dict[str, str]) -> "Place":
        def number(name: str) -> int | None:
            digits = query.get(name, "")
            return int(digits) if digits.isdecimal() and len(digits) < 10 else None

        return cls(
            demo=query.get("demo") == "1",
            case=number("case"),
            item=number("item"),
            examination=number("examination"),
            chart=number("chart"),
            writer=query.get("writer"),
        )

    def query(self) -> dict[str, str]:
        return {k: "1" if v is True else str(v) for k, v in asdict(self).items() if v}

    def changed(self, **changes: Any) -> "Place":
        """What belonged to the old workspace, case or item is left behind with it."""
        kept = self
        if changes.get("demo", self.demo) != self.demo:
            kept = Place()
        elif changes.get("case", self.case) != self.case:
            kept = replace(self, item=None, examination=None, chart=None)
        elif changes.get("item", self.item) != self.item:
            kept = replace(self, examination=None)
        return replace(kept, **changes)


def begin(signed_in: str | None) -> None:
    """Start a run. An address that names a place wins over the one remembered."""
    st.session_state[_USER] = signed_in
    named = Place.parse(st.query_params.to_dict())
    _settle(named if named != Place() else st.session_state.get(_PLACE, named))
    for message in st.session_state.pop(_FLASHES, []):
        st.toast(message)


def _keep(new: Place) -> None:
    if new.demo != place().demo:
        for key in [key for key in st.session_state if key not in (_USER, _FLASHES, _UNSAVED)]:
            del st.session_state[key]
    st.session_state[_PLACE] = new


def _settle(new: Place) -> None:
    _keep(new)
    query = new.query()
    if Place.parse(st.query_params.to_dict()) != new:
        names = {field.name for field in fields(Place)}
        others = {k: v for k, v in st.query_params.items() if k not in names}
        st.query_params.from_dict(others | query)


def place() -> Place:
    return st.session_state.get(_PLACE, Place())


def user() -> str | None:
    """Who is signed in; None on a plain workstation."""
    return st.session_state.get(_USER)


def in_demo() -> bool:
    return place().demo


def workspace() -> Workspace:
    """The laboratory's workspace or the demo's, acting as this tab's user."""
    return _opened(default_folder(), in_demo()).acting_as(user())


@st.cache_resource(show_spinner=False)
def _opened(folder: Path, demo: bool) -> Workspace:
    return open_demo(folder) if demo else open_workspace(folder)


def move(**changes: Any) -> None:
    """Change the place. Rerun afterwards, so that links already drawn follow."""
    _settle(place().changed(**changes))


def go(page: str, **changes: Any) -> NoReturn:
    """The address changes once, with the page, so that Back takes one press."""
    _keep(place().changed(**changes))
    st.switch_page(VIEWS / f"{page}.py", query_params=place().query())


def link(page: str, label: str, icon: str | None = None, **changes: Any) -> None:
    query = place().changed(**changes).query()
    st.page_link(VIEWS / f"{page}.py", label=label, icon=icon, query_params=query)


def remember(key: str, value: Any) -> None:
    """Keep a value for this tab, until it reloads or changes workspace."""
    st.session_state[key] = value


def recall(key: str, default: Any = None) -> Any:
    """A remembered value, or that of the widget with this key."""
    return st.session_state.get(key, default)


def forget(key: str) -> None:
    st.session_state.pop(key, None)


def memo(name: str, inputs: Hashable, compute: Callable[[], Value]) -> Value:
    """The latest value computed under this name, for as long as its inputs stay the same."""
    kept = recall(f"_memo-{name}")
    if kept is None or kept[0] != inputs:
        kept = inputs, compute()
        remember(f"_memo-{name}", kept)
    return kept[1]


def widget_key(name: str) -> str:
    """The key of a widget that `reset_widget` can empty."""
    return f"{name}-{recall(f'_resets-{name}', 0)}"


def reset_widget(name: str) -> None:
    remember(f"_resets-{name}", recall(f"_resets-{name}", 0) + 1)


def flash(message: str) -> None:
    """Show this Markdown briefly after the next rerun."""
    st.session_state.setdefault(_FLASHES, []).append(message)


def unsaved() -> list[Any]:
    """What was typed and could not be saved. It outlasts a visit to the demo."""
    return st.session_state.setdefault(_UNSAVED, [])
