"""Typst turns the report's data into PDF/A, and a PDF into pictures of its pages."""

import json
import re
import unicodedata
import warnings
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, Final

import typst
from noto_cjk_sans_jp_regular import FONT_PATH

TEMPLATES = Path(__file__).parent / "templates"
STANDARD: Final = "a-2u"
PREVIEW_PPI = 130

# Control codes print as nothing, and those for direction could reverse a figure after a name.
_CONTROLS = re.compile(
    r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def typeset(data: Mapping[str, Any], logo: bytes, dated: datetime) -> bytes:
    """The PDF. Text travels as JSON, so Typst never reads any of it as markup.

    A character that no font can print is replaced by its code, and the report says so.
    """
    text = json.dumps(_tidied(data), ensure_ascii=False)
    foreign = _unprintable(sorted(c for c in set(text) if not c.isascii()), system_fonts=False)
    missing = _unprintable(foreign, system_fonts=True)
    inputs = {
        "report": text.translate({ord(character): _code(character) for character in missing}),
        "missing": json.dumps([_code(character) for character in missing]),
        "logo": json.dumps(list(logo)),
    }
    pdf, complaints = typst.compile_with_warnings(
        TEMPLATES / "report.typ",
        font_paths=_fonts(system_fonts=bool(foreign)),
        sys_inputs=inputs,
        pdf_standards=STANDARD,
        timestamp=int(dated.timestamp()),
    )
    for complaint in complaints:
        warnings.warn(complaint.message, RuntimeWarning, stacklevel=2)
    return pdf


def page_count(pdf: bytes) -> int:
    """Of a PDF made by `typeset`, whose metadata states it."""
    return int(re.findall(rb"<xmpTPg:NPages>(\d+)<", pdf)[-1])


def page_pictures(pdf: bytes, pages: Sequence[int]) -> list[bytes]:
    """A PNG of each of these pages, counted from 1, drawn from the very bytes of the PDF."""
    if not pages:
        return []
    pictures = typst.compile(
        TEMPLATES / "preview.typ",
        font_paths=_fonts(system_fonts=False),
        sys_inputs={"pdf": json.dumps(list(pdf)), "pages": json.dumps(list(pages))},
        format="png",
        ppi=PREVIEW_PPI,
    )
    return pictures if isinstance(pictures, list) else [pictures]


def _tidied(value: Any) -> Any:
    if isinstance(value, str):
        return _CONTROLS.sub(lambda found: _code(found[0]), unicodedata.normalize("NFC", value))
    if isinstance(value, Mapping):
        return {key: _tidied(entry) for key, entry in value.items()}
    return [_tidied(entry) for entry in value] if isinstance(value, list | tuple) else value


@cache
def _fonts(*, system_fonts: bool) -> typst.Fonts:
    """The machine's own fonts join only when needed, so most reports are alike everywhere."""
    return typst.Fonts(system_fonts, True, [str(Path(str(FONT_PATH)).parent)])


def _unprintable(characters: Sequence[str], *, system_fonts: bool) -> list[str]:
    """PDF/A refuses a missing glyph, so trial pages find the culprits by halving."""
    if not characters:
        return []
    try:
        typst.compile(
            TEMPLATES / "glyphs.typ",
            font_paths=_fonts(system_fonts=system_fonts),
            sys_inputs={"text": " ".join(characters), "fallback": json.dumps(system_fonts)},
            pdf_standards=STANDARD,
            timestamp=0,
        )
    except typst.TypstError:
        if len(characters) == 1:
            return list(characters)
        half = len(characters) // 2
        return [
            character
            for part in (characters[:half], characters[half:])
            for character in _unprintable(part, system_fonts=system_fonts)
        ]
    return []


def _code(character: str) -> str:
    return f"[U+{ord(character):04X}]"
