"""The laboratory's letterhead, paper and declaration."""

import io

import msgspec

from core.casework.cases.amendment import merged
from core.casework.workspace import Workspace, settings
from core.errors import InputError
from core.report.content import Laboratory
from core.store import documents

MAX_LOGO_BYTES = 10 * 2**20
MAX_LOGO_PIXELS = 25_000_000
_LOGO_BOX = (800, 240)  # about 400 dots an inch on the letterhead


def load(workspace: Workspace) -> Laboratory:
    return settings.load(workspace, "laboratory", "letterhead", Laboratory) or Laboratory()


def amend(workspace: Workspace, seen: Laboratory, edited: Laboratory) -> None:
    """Save the fields in which `edited` differs from `seen`, and keep others' changes."""
    with workspace.changing() as change:
        stored = documents.get(change.connection, "laboratory", "letterhead")
        held = msgspec.json.decode(stored or b"{}", type=Laboratory)
        settings.put(change, "laboratory", "letterhead", merged(seen, edited, held))


def as_logo(data: bytes, name: str) -> bytes:
    """A picture as a small PNG, upright and without its metadata."""
    from PIL import Image, ImageOps

    too_large = InputError(
        f"{name}: a logo may have up to {MAX_LOGO_BYTES >> 20} MB and "
        f"{MAX_LOGO_PIXELS // 10**6} million pixels."
    )
    try:
        picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
        if len(data) > MAX_LOGO_BYTES or picture.width * picture.height > MAX_LOGO_PIXELS:
            raise too_large
        logo = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(f"{name}: it is not a PNG or JPEG picture, or it is damaged.") from error
    logo.thumbnail(_LOGO_BOX)
    logo.save(out := io.BytesIO(), "PNG", icc_profile=None)
    return out.getvalue()
