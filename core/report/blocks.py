"""What a report says, apart from its format. `typeset.py` and `word.py` each lay these blocks out.

All text is plain: no block is ever read as markup.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

import msgspec

# Control codes print as nothing, and those for direction could reverse a figure after a name.
_CONTROLS = re.compile(
    r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


class _Block(msgspec.Struct, frozen=True, tag=True):
    """Encodes as JSON with its class's name under "type", which the Typst template reads."""


class Heading(_Block, frozen=True):
    """Levels 1 and 2 are numbered. Level 3 is a small label, as on the first page."""

    text: str
    level: Literal[1, 2, 3] = 1


class Paragraph(_Block, frozen=True):
    """`lead` is set in bold before the text.

    The style `examiner` frames a person's own words, and `software` shades a finding, so that a
    reader never takes one for the other.
    """

    text: str
    lead: str = ""
    style: Literal["body", "note", "warning", "examiner", "software"] = "body"


class Bullets(_Block, frozen=True):
    """A list. An empty one prints nothing."""

    lines: Sequence[str]


class Facts(_Block, frozen=True):
    """Rows of a name and its value, which may have several lines. Empty values are left out."""

    rows: Sequence[tuple[str, str]]


class Column(msgspec.Struct, frozen=True):
    """`width` is a share, relative to the other columns. A `digest` column holds hashes."""

    title: str
    width: float = 1.0
    style: Literal["text", "number", "digest"] = "text"


class Listing(_Block, frozen=True):
    """A table, whose header is repeated on each page that it reaches."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[str]]


class Figure(_Block, frozen=True):
    """An SVG with its own lettering, printed at its stated size in millimetres.

    It must fit within `FIGURE_WIDTH` by `FIGURE_HEIGHT`. A figure of several pages is several
    blocks, of which only the last has a caption and so a number.
    """

    svg: str
    width: float
    height: float
    caption: str = ""


class Signing(_Block, frozen=True):
    """A line to sign and date for each pair of a role and a name."""

    people: Sequence[tuple[str, str]]


class PageBreak(_Block, frozen=True):
    """What follows starts a page."""


Block = Heading | Paragraph | Bullets | Facts | Listing | Figure | Signing | PageBreak

FIGURE_WIDTH = 165.0
"""Millimetres, on either size of paper."""
FIGURE_HEIGHT = 205.0
"""Millimetres. It leaves room on the page for a heading and a caption."""


class Document(msgspec.Struct, frozen=True, kw_only=True):
    """A whole report. Headings are numbered 1, 2, ... in `main` and A1, A2, ... in `annex`."""

    title: str
    laboratory: str
    address: str
    logo: bytes
    paper: Literal["A4", "Letter"]
    dated: str
    draft: bool
    marks: Sequence[str]
    """Warnings at the head of every page."""
    running_title: str
    identifier: str
    """At the foot of every page."""
    particulars: Sequence[tuple[str, str]]
    main: Sequence[Block]
    annex_title: str
    annex: Sequence[Block]
    ending: str


def visible(text: str) -> str:
    """The text with each control code spelt out."""
    return _CONTROLS.sub(lambda found: spelt_out(found[0]), unicodedata.normalize("NFC", text))


def spelt_out(character: str) -> str:
    """As in "[U+0007]"."""
    return f"[U+{ord(character):04X}]"
