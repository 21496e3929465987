"""Typst turns a report's blocks into PDF/A, and a PDF into pictures of its pages."""

import json
import re
import warnings
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, Final

import msgspec
import typst

from core.charts.export import fonts
from core.report.blocks import Document, spelt_out, visible

TEMPLATES = Path(__file__).parent / "templates"
STANDARD: Final = "a-2u"
PREVIEW_PPI = 130


def typeset(document: Document) -> bytes:
    """The PDF. The same document gives the same bytes.

    Text travels as JSON, so Typst never reads any of it as markup. A character that no font can
    print is replaced by its code, and the report says so.
    """
    text = json.dumps(_tidied(msgspec.to_builtins(document, enc_hook=float)), ensure_ascii=False)
    foreign = _unprintable(sorted(c for c in set(text) if not c.isascii()), system_fonts=False)
    missing = _unprintable(foreign, system_fonts=True)
    for character in missing:
        text = text.replace(character, spelt_out(character))
    inputs = {
        "report": text,
        "missing": json.dumps([spelt_out(character) for character in missing]),
        "logo": json.dumps(list(document.logo)),
    }
    pdf, complaints = typst.compile_with_warnings(
        TEMPLATES / "report.typ",
        font_paths=fonts(system_fonts=bool(foreign)),
        sys_inputs=inputs,
        pdf_standards=STANDARD,
        timestamp=int(datetime.fromisoformat(document.dated).timestamp()),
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
        font_paths=fonts(system_fonts=False),
        sys_inputs={"pdf": json.dumps(list(pdf)), "pages": json.dumps(list(pages))},
        format="png",
        ppi=PREVIEW_PPI,
    )
    return pictures if isinstance(pictures, list) else [pictures]


def _tidied(value: Any) -> Any:
    if isinstance(value, str):
        return visible(value)
    if isinstance(value, Mapping):
        return {key: _tidied(entry) for key, entry in value.items()}
    return [_tidied(entry) for entry in value] if isinstance(value, list | tuple) else value


def _unprintable(characters: Sequence[str], *, system_fonts: bool) -> list[str]:
    """PDF/A refuses a missing glyph, so trial pages find the culprits by halving."""
    if not characters:
        return []
    try:
        typst.compile(
            TEMPLATES / "glyphs.typ",
            font_paths=fonts(system_fonts=system_fonts),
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
