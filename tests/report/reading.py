"""Reading a PDF back, with a library that had no part in writing it."""

import io
import unicodedata

from pypdf import PdfReader

HOSTILE = '=1+1 ![x](http://a.invalid/x.png) <b>b</b> #panic("x") *s* $m$ \\'


def reader(pdf):
    return PdfReader(io.BytesIO(pdf))


def pages_of(pdf, pages=slice(None)):
    return [squeezed(page.extract_text()) for page in reader(pdf).pages[pages]]


def squeezed(text):
    """Without white space, which line breaks and kerning make unreliable."""
    return "".join(unicodedata.normalize("NFKC", text).split())


class Printed:
    """Says whether a phrase is printed on these pages."""

    def __init__(self, pdf, pages=slice(None)):
        self.text = "".join(pages_of(pdf, pages))

    def __contains__(self, phrase):
        return squeezed(phrase) in self.text

    def __repr__(self):
        return self.text


def texts_of(blocks):
    """Each sentence, cell or heading of these blocks."""
    return [text for block in blocks for line in _lines(block) for text in line if text]


def words_of(blocks):
    """The blocks as text, with a table's cells divided by bars."""
    return "\n".join(" | ".join(filter(None, line)) for block in blocks for line in _lines(block))


def _lines(block):
    rows = [row for row in getattr(block, "rows", ()) if any(row[1:])]
    prose = [getattr(block, name, "") for name in ("lead", "text", "caption")]
    return [*rows, *([line] for line in getattr(block, "lines", ())), prose]
