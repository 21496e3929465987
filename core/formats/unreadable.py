"""Files that hold no usable pen data, and what to ask for in their place."""

import re

_ASK = "Ask for the pen data as a table (CSV or XLSX), InkML or full-format ISO 19794-7."
UNKNOWN_FORMAT = f"it holds no pen data in a format that InkTrace reads. {_ASK}"
IMAGE = f"it is an image, which records no pen movement. {_ASK}"
_FSS = (
    "it is a Wacom FSS signature, a closed format. Ask for a table exported from Wacom "
    "SignatureScope, or for an ISO 19794-7 original."
)
_TOPAZ = f"it is a Topaz signature string, which holds smoothed positions only. {_ASK}"

_OPENINGS = [
    (re.compile(pattern, re.DOTALL), reason)
    for pattern, reason in (
        (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0|RIFF....WEBP", IMAGE),
        (rb"....ftyp(heic|heix|mif1|avif)|data:image/", IMAGE),
        (
            rb"%PDF-",
            "it is a PDF. Any pen data inside a signed PDF is encrypted for a key holder: ask "
            "them, or the signing service, to export it as a table or as ISO 19794-7.",
        ),
        (
            rb"wgss(AES|RSA)_|d2dzc[0-9A-Za-z]{4}|Salted__|-----BEGIN (PGP|PKCS7|CMS)",
            "it is encrypted. Ask the key holder for a decrypted export as a table or ISO 19794-7.",
        ),
        (rb"FS[\x00-\x08\x0e-\x1f\x80-\xff]|RlP[\w+/]{40}|4653[0-9A-Fa-f]{40}", _FSS),
        (
            rb"SCD\0",
            "it is ISO 19794-7 in the compressed format. Ask for an export in the full format.",
        ),
        (
            rb"[\x5f\x7f]\x2e[\x80-\x83]|\x7f\x2e.\x81|\x5f\x2e.[\x80-\xff]",
            "it is ISO 19794-7 in the compact format for cards, which lacks its channel "
            "descriptions. Ask for an export in the full format.",
        ),
        (rb"(3[0-9]){1,6}0D0A(3[0-9]){1,4}0D0A[0-9A-Fa-f]{20}", _TOPAZ),
        (rb"\d{1,6}\r\n\d{1,4}\r\n(-?\d+ -?\d+\r\n){2}", _TOPAZ),
        (
            rb"\xd0\xcf\x11\xe0",
            "it is an Office file that is old or locked with a password. Save it anew, without "
            "one, as XLSX, DOCX or PPTX.",
        ),
        (
            rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b\x08|\xfd7zXZ|BZh[1-9]1AY",
            "it is an archive of another kind than ZIP. Unpack it, and give the folder.",
        ),
    )
]


def why_unreadable(data: bytes) -> str | None:
    if not data.strip(b" \t\r\n\xef\xbb\xbf\xff\xfe\0"):
        return "it is empty."
    if _is_isf(data):
        return f"it is Microsoft ISF ink, which seldom records time. {_ASK}"
    return next((reason for opening, reason in _OPENINGS if opening.match(data)), None)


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
