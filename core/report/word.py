"""A report as a Word file, with Word's own styles, numbering and fields for editing."""

import io
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor

from core.charts.export import png
from core.charts.svg import Drawing
from core.report import blocks
from core.report.blocks import FIGURE_WIDTH, Block, Column, Document, visible

PICTURE_DPI = 220
_PAPER_MM = {"A4": (210, 297), "Letter": (215.9, 279.4)}
_ACCENT, _MUTED, _WARNING, _INK = "173A5E", "5B6673", "9A4A00", "1B2430"
_SERIF, _MONO = "Times New Roman", "Courier New"
_FRAME = "".join(
    f'<w:{side} w:val="single" w:sz="6" w:space="4" w:color="{_ACCENT}"/>'
    for side in ("top", "left", "bottom", "right")
)

# Each style's size, colour, and space above and below, in points.
_STYLES = {
    "Normal": (11, _INK, 0, 6),
    "Title": (20, _ACCENT, 6, 8),
    "Heading 1": (14, _ACCENT, 18, 6),
    "Heading 2": (11.5, _ACCENT, 12, 4),
    "Heading 3": (10, _ACCENT, 10, 3),
    "Caption": (9, _MUTED, 2, 8),
    "Header": (8.5, _WARNING, 0, 0),
    "Footer": (8.5, _MUTED, 0, 0),
    "Letterhead": (13, _ACCENT, 0, 2),
    "Note": (9, _MUTED, 4, 6),
    "Warning": (10.5, _WARNING, 4, 6),
    "Examiner": (10.5, _INK, 6, 8),
    "Software": (10.5, _INK, 4, 6),
    "Table Text": (10, _INK, 2, 2),
    "Table Label": (9, _MUTED, 2, 2),
    "Digest": (6.5, _INK, 3, 2),
}


def word_file(document: Document) -> bytes:
    """The bytes of a DOCX. Its figures are pictures, at the size that they have in the PDF."""
    file = docx.Document()
    _set_styles(file)
    _set_page(file, document)
    about = file.core_properties
    about.title, about.author = document.title, visible(document.laboratory)[:255]
    about.comments = about.last_modified_by = ""
    about.created = about.modified = datetime.fromisoformat(document.dated)

    if document.logo:
        file.add_picture(io.BytesIO(document.logo), height=Mm(12))
    for text, style in ((document.laboratory, "Letterhead"), (document.address, "Note")):
        if text:
            file.add_paragraph(visible(text), style)
    file.add_paragraph(document.title, "Title")
    _Layout(file, "").add_all([blocks.Facts(document.particulars), *document.main])
    file.add_paragraph(document.annex_title, "Title").paragraph_format.page_break_before = True
    _Layout(file, "A").add_all(document.annex)
    file.add_paragraph(document.ending, "Note").alignment = WD_ALIGN_PARAGRAPH.CENTER
    file.save(out := io.BytesIO())
    return out.getvalue()


def _xml(tag: str, attributes: str = "", children: str = "") -> Any:
    return parse_xml(f"<w:{tag} {nsdecls('w')} {attributes}>{children}</w:{tag}>")


def _set_styles(file: Any) -> None:
    # Word wants a paragraph's border and shading before its spacing, which is set afterwards.
    decorations = {
        "Examiner": _xml("pBdr", children=_FRAME),
        "Software": _xml("shd", 'w:val="clear" w:color="auto" w:fill="F2F5F8"'),
    }
    for name, (size, colour, above, below) in _STYLES.items():
        if name not in file.styles:
            file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = file.styles["Normal"]
        style = file.styles[name]
        if name in decorations:
            style.element.get_or_add_pPr().append(decorations[name])
        style.element.get_or_add_rPr().get_or_add_rFonts().attrib.clear()  # The theme's would win.
        style.font.name = _MONO if name == "Digest" else _SERIF
        style.font.size, style.font.color.rgb = Pt(size), RGBColor.from_string(colour)
        style.font.bold = name.startswith(("Heading", "Letterhead"))
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(above), Pt(below), 1
    for language in file.styles.element.iter(qn("w:lang")):
        language.set(qn("w:val"), "en-GB")


def _set_page(file: Any, document: Document) -> None:
    (section,) = file.sections
    width, height = _PAPER_MM[document.paper]
    section.page_width, section.page_height = Mm(width), Mm(height)
    section.left_margin = section.right_margin = Mm((width - FIGURE_WIDTH) / 2)
    section.top_margin = section.bottom_margin = Mm(22)
    (header,), (footer,) = section.header.paragraphs, section.footer.paragraphs
    header.text, header.alignment = " · ".join(document.marks), WD_ALIGN_PARAGRAPH.RIGHT
    stops = file.styles["Footer"].paragraph_format.tab_stops
    stops.clear_all()
    stops.add_tab_stop(Mm(FIGURE_WIDTH), WD_TAB_ALIGNMENT.RIGHT)
    footer.add_run(f"{visible(document.identifier)}\tPage ")
    _add_field(footer, "PAGE", 1)
    footer.add_run(" of ")
    _add_field(footer, "NUMPAGES", 1)


def _add_field(paragraph: Any, instruction: str, value: int) -> None:
    shown = f"<w:r><w:t>{value}</w:t></w:r>"
    paragraph._p.append(_xml("fldSimple", f'w:instr="{instruction}"', shown))


class _Layout:
    """Adds the blocks of one part, whose headings are numbered after `prefix`."""

    def __init__(self, file: Any, prefix: str) -> None:
        self.file = file
        self.figures = sum(paragraph.style.name == "Caption" for paragraph in file.paragraphs)
        # Looking a style up by name for each of thousands of cells would take minutes.
        self.style_ids = {name: file.styles[name].style_id for name in _STYLES}
        numbering = file.part.numbering_part.element
        definition = 100 + len(prefix)
        levels = "".join(
            f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="decimal"/>'
            f'<w:lvlText w:val="{prefix}{pattern}"/>'
            '<w:pPr><w:ind w:left="760" w:hanging="760"/></w:pPr></w:lvl>'
            for level, pattern in enumerate(("%1", "%1.%2"))
        )
        numbering.insert(0, _xml("abstractNum", f'w:abstractNumId="{definition}"', levels))
        self.numbering = numbering.add_num(definition).numId

    def add_all(self, part: Sequence[Block]) -> None:
        for block in part:
            self._add(block)

    def _add(self, block: Block) -> None:
        file = self.file
        match block:
            case blocks.Heading(text, level):
                heading = file.add_heading(visible(text), level)
                if level < 3:
                    number = heading._p.get_or_add_pPr().get_or_add_numPr()
                    number.get_or_add_ilvl().val = level - 1
                    number.get_or_add_numId().val = self.numbering
            case blocks.Paragraph(text, lead, style):
                paragraph = file.add_paragraph(style=None if style == "body" else style.title())
                if lead:
                    paragraph.add_run(f"{visible(lead)} ", "Strong")
                paragraph.add_run(visible(text))
            case blocks.Bullets(lines):
                for line in lines:
                    file.add_paragraph(visible(line), "List Bullet")
            case blocks.Facts(rows):
                stated = [row for row in rows if row[1]]
                self._table([Column("", 1), Column("", 3.8)], stated, header=False)
            case blocks.Listing(columns, rows):
                self._table(columns, [[column.title for column in columns], *rows], header=True)
            case blocks.Figure():
                self._figure(block)
            case blocks.Signing(people):
                for role, name in people:
                    words = f"{'_' * 44}\nSignature and date\n{role}: {visible(name)}"
                    spacing = file.add_paragraph(words).paragraph_format
                    spacing.space_before, spacing.keep_together = Pt(28), True
            case blocks.PageBreak():
                file.add_page_break()

    def _table(
        self, columns: Sequence[Column], rows: Sequence[Sequence[str]], *, header: bool
    ) -> None:
        if not rows:
            return
        table = self.file.add_table(0, len(columns))
        table.autofit = False
        rules = "".join(
            f'<w:{edge} w:val="single" w:sz="4" w:color="C5CCD4"/>'
            for edge in ("bottom", "insideH")
        )
        table._tbl.tblPr.find(qn("w:tblLayout")).addprevious(_xml("tblBorders", children=rules))
        total = sum(column.width for column in columns)
        for drawn, column in zip(table.columns, columns, strict=True):
            drawn.width = Mm(FIGURE_WIDTH * column.width / total)
        for number, values in enumerate(rows):
            row = table.add_row()
            if header:
                row._tr.get_or_add_trPr().append(_xml("cantSplit" if number else "tblHeader"))
            for place, (cell, column, value) in enumerate(
                zip(row.cells, columns, values, strict=True)
            ):
                (paragraph,) = cell.paragraphs
                paragraph.add_run(visible(value))
                style = "Digest" if column.style == "digest" else "Table Text"
                is_label = (number if header else place) == 0
                paragraph._p.style = self.style_ids["Table Label" if is_label else style]
                if column.style == "number":
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        gap = self.file.add_paragraph().paragraph_format  # Word joins tables that touch.
        gap.line_spacing, gap.space_after = Pt(6), Pt(0)

    def _figure(self, figure: blocks.Figure) -> None:
        picture = png(Drawing(figure.svg, figure.width, figure.height), PICTURE_DPI)
        paragraph = self.file.add_paragraph()
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        size = Mm(figure.width), Mm(figure.height)
        shape = paragraph.add_run().add_picture(io.BytesIO(picture), *size)
        shape._inline.attrib.update({"distL": "0", "distR": "0"})  # LibreOffice would add margins.
        if figure.caption:
            self.figures += 1
            paragraph.paragraph_format.keep_with_next = True
            caption = self.file.add_paragraph("Figure ", "Caption")
            _add_field(caption, r"SEQ Figure \* ARABIC", self.figures)
            caption.add_run(f". {visible(figure.caption)}")
