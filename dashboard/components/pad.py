"""A pad in the browser that takes writing from a pen, a finger or the mouse."""

from pathlib import Path

import streamlit as st

_ASSETS = Path(__file__).parents[1] / "assets"
_mount = st.components.v2.component(
    "pad",
    html=(_ASSETS / "pad.html").read_text(encoding="utf-8"),
    css=(_ASSETS / "pad.css").read_text(encoding="utf-8"),
    js=(_ASSETS / "pad.js").read_text(encoding="utf-8"),
)


def writing_pad(*, sheet: str, colour: str, action: str, ready: bool) -> bytes | None:
    """The PointerEvent log, on the one run after the button labelled `action` is pressed.

    The ink stays on the pad until `sheet` changes.
    """
    data = {"sheet": sheet, "colour": colour, "action": action, "ready": ready}
    log = _mount(key="pad", data=data, on_written_change=lambda: None).written
    return log.encode() if log else None
