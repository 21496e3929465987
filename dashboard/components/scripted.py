"""A part of a page that runs as a script in the browser."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any
from uuid import uuid4

import streamlit as st

from dashboard import state

ASSETS = Path(__file__).parents[1] / "assets"

_SERVER = uuid4().hex
"""A tab may outlive the server, whose count then starts again."""
_editions = count()


class Scripted:
    """Made of `name`.html, .css and .js in `folder`, after the scripts and styles they need."""

    def __init__(
        self, folder: Path, name: str, needs: Sequence[str] = (), styles: Sequence[str] = ()
    ) -> None:
        # Streamlit takes a component as one module, so the scripts are joined and share one scope.
        scripts = [ASSETS / "mounting.js", *(folder / f"{script}.js" for script in (*needs, name))]
        self._mount = st.components.v2.component(
            name,
            html=(folder / f"{name}.html").read_text(encoding="utf-8"),
            css="\n".join((folder / f"{each}.css").read_text("utf-8") for each in (*styles, name)),
            js="\n".join(script.read_text(encoding="utf-8") for script in scripts),
        )

    def show(self, key: str, **data: Any) -> Any:
        """What the script sent, on the one run after it did."""
        # Unchanged data keeps its number, so that Streamlit need not send it again.
        number = state.memo(f"edition-{key}", hash(repr(data)), lambda: next(_editions))
        data["edition"] = {"server": _SERVER, "number": number}
        return self._mount(key=key, data=data, on_sent_change=lambda: None).get("sent")
