"""Files that InkTrace cannot read, and what to ask for in their place.

An examiner may repeat a refusal in court, so each says only what was established.
"""

import re
from contextlib import suppress

from core.errors import InputError

_ASK = "Ask for the pen data as a table (CSV or XLSX), InkML or full-format ISO 19794-7."
IMAGE = (
    "it is an image, from which InkTrace reads no pen movement. Keep the original unchanged, since "
    f"some programs hide pen data in an image. {_ASK}"
)
_FSS = (
    "it begins as a Wacom FSS signature, a closed format. Ask for a table exported from Wacom "
    "SignatureScope, or for an ISO 19794-7 original."
)
_TOPAZ = f"it has the layout of a Topaz signature string, which InkTrace does not read. {_ASK}"
_LONGEST_TOPAZ = 2**20

_OPENINGS = [
    (re.compile(pattern, re.DOTALL), reason)
    for pattern, reason in (
        (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0|RIFF....WEBP", IMAGE),
        (
            rb"....ftyp(heic|heix|mif1|avif)|data:image/(?!jsignature;base30)(?!jSignature;base30)",
            IMAGE,
        ),
        (
            rb"%PDF-",
            "it is a PDF, which InkTrace does not read. A signed PDF may hold pen data, usually "
            "encrypted: ask the key holder or the signing service to export it as a table or as "
            "ISO 19794-7.",
        ),
        (
            rb"wgss(AES|RSA)_|d2dzc[0-9A-Za-z]{4}|Salted__|-----BEGIN (PGP|PKCS7|CMS)",
            "it is encrypted. Ask the key holder for a decrypted export as a table or ISO 19794-7.",
        ),
        (rb"FS.{0,4}[\x00-\x08\x0e-\x1f]|\s*(Rl[M-P][\w+/]{40}|4653[0-9A-Fa-f]{40})", _FSS),
        (
            rb"SCD\0",
            "it is ISO 19794-7 in the compressed format. Ask for an export in the full format.",
        ),
        (
            rb"[\x5f\x7f]\x2e[\x80-\x83]|\x7f\x2e.\x81|\x5f\x2e.[\x80-\xff]",
            "it begins as ISO 19794-7 in the compact format for cards, which lacks its channel "
            "descriptions. Ask for an export in the full format.",
        ),
        (rb"(3[0-9]){1,6}0D0A(3[0-9]){1,4}0D0A[0-9A-Fa-f]{20}", _TOPAZ),
        (rb"\d{1,6}\r\n\d{1,4}\r\n(-?\d+ -?\d+\r\n){2}", _TOPAZ),
        (
            rb"\xd0\xcf\x11\xe0",
            "it is in the format of old Office files, and of those locked with a password. Save it "
            "anew, without one, as XLSX, DOCX or PPTX.",
        ),
        (
            rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b\x08|\xfd7zXZ|BZh[1-9]1AY",
            "it is an archive of another kind than ZIP. Unpack it, and give the folder.",
        ),
    )
]


def unknown_layout(established: str = "") -> InputError:
    """`established` is a sentence on what was found, and guesses at no cause."""
    return InputError(
        " ".join(filter(None, ("it is not a layout that InkTrace knows.", established, _ASK)))
    )


def why_unreadable(data: bytes) -> str | None:
    if not data.strip(b" \t\r\n\xef\xbb\xbf\xff\xfe\0"):
        return "it is empty."
    if _is_isf(data):
        return f"it is Microsoft ISF ink, which seldom records time. {_ASK}"
    if _is_compressed_topaz(data):
        return _TOPAZ
    return next((reason for opening, reason in _OPENINGS if opening.match(data)), None)


def _is_compressed_topaz(data: bytes) -> bool:
    """A count of strokes, and for each a count of points, x, y and two bytes a further point."""
    if len(data) > _LONGEST_TOPAZ:
        return False
    with suppress(ValueError):
        data = bytes.fromhex(data.decode())
    at, strokes = 2, int.from_bytes(data[:2], "little")
    for _ in range(strokes):
        count = int.from_bytes(data[at : at + 2], "little")
        at += 4 + 2 * count
        if not count or at > len(data):
            return False
    return at > 20 and not any(data[at:])


def _is_isf(data: bytes) -> bool:
    """A zero, then the length of the rest in groups of seven bits."""
    if data[0] != 0:
        return False
    length = 0
    for i, byte in enumerate(data[1:6]):
        length |= (byte & 0x7F) << (7 * i)
        if byte < 0x80:
            return length == len(data) - i - 2
    return False
