"""The Word file, read back as XML, beside the blocks that the PDF is set from."""

import io
import zipfile
from dataclasses import replace

import pytest
from lxml import etree
from PIL import Image

from core.report.blocks import Figure, Heading
from core.report.document import compose
from core.report.word import PICTURE_DPI, word_file
from tests.report.reading import HOSTILE, squeezed, texts_of
from tests.report.test_document import CASE, made, opinion

W = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}


@pytest.fixture(scope="module")
def both():
    case = replace(CASE, opinions=(opinion("Probable", f"{HOSTILE}\nA second line."),))
    document = compose(made(case=case, name="A\x07B 山田", issued_by="a"), editable=True)
    return document, zipfile.ZipFile(io.BytesIO(word_file(document)))


def part(file, name):
    return etree.fromstring(file.read(f"word/{name}.xml"))


def test_it_says_all_that_the_pdf_says(both):
    document, file = both
    written = squeezed("".join(part(file, "document").itertext()))
    for text in texts_of([*document.main, *document.annex]):
        assert squeezed(text.replace("\x07", "[U+0007]")) in written
    assert "the issued PDF is the record" in "".join(part(file, "header1").itertext())
    assert part(file, "footer1").xpath("//w:fldSimple/@w:instr", namespaces=W) == [
        "PAGE",
        "NUMPAGES",
    ]


def test_headings_have_words_own_styles_and_figures_their_size(both):
    document, file = both
    blocks = [*document.main, *document.annex]
    styles = part(file, "document").xpath("//w:pStyle/@w:val", namespaces=W)
    assert [style for style in styles if style.startswith("Heading")] == [
        f"Heading{block.level}" for block in blocks if isinstance(block, Heading)
    ]
    pictures = sorted(name for name in file.namelist() if name.startswith("word/media/"))
    widths = [Image.open(file.open(name)).width * 25.4 / PICTURE_DPI for name in pictures]
    figures = [block.width for block in blocks if isinstance(block, Figure)]
    assert len(figures) > 2 and widths == pytest.approx(figures, abs=0.2)
