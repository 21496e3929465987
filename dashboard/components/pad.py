"""A pad in the browser that takes writing from a pen, a finger or the mouse."""

from dashboard.components.scripted import ASSETS, Scripted

_PAD = Scripted(ASSETS, "pad")


def writing_pad(*, sheet: str, colour: str, action: str, ready: bool) -> bytes | None:
    """The PointerEvent log, on the one run after the button labelled `action` is pressed.

    The ink stays on the pad until `sheet` changes.
    """
    log = _PAD.show("pad", sheet=sheet, colour=colour, action=action, ready=ready)
    return log.encode() if log else None
