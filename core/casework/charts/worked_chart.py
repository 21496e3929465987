"""The demo's worked charts: one of disputed signatures, and one of an anonymous note."""

from dataclasses import replace
from typing import Literal

import numpy as np

from core.casework import cases, charts, gallery
from core.casework.cases import items
from core.casework.charts import details, exhibits
from core.casework.gallery.enrolment import enrol
from core.casework.workspace import Workspace, demo
from core.charts import editing
from core.demo.collection import DICTATIONS, NOTE, anonymous_note
from core.ink.sample import Floats, Sample
from core.records import Annotation, Cell, Chart, Look, Mark

_TOKEN, _NOTE_TOKEN = "demo chart", "demo note"
_CHARTED_WORDS = ("money", "garden")


def start_chart(workspace: Workspace) -> Chart:
    """In a case of its own, which is the same case each time."""
    case = cases.start_case(workspace, token=_TOKEN)
    if kept := charts.charts_of(workspace, case.id):
        return kept[0]
    genuine, simulated, *_ = demo.examples()
    sources = [demo.source_of(example) for example in (genuine, simulated)]
    items.add_files(workspace, case.id, [(s, s.load()) for s in sources], token=_TOKEN)
    suspect = gallery.writer_named(workspace, genuine.writer).code
    case = cases.amend_case(workspace, case, replace(case, suspect=suspect))
    known = [e for e in exhibits.known(workspace, case, [suspect]) if e.kind == "signature"]
    shown = [*exhibits.questioned(workspace, case)[:2], *known[:4]]
    draft = Chart(
        id=0,
        case=case.id,
        title="Form and speed",
        cells=(),
        look=Look(colour_by="speed"),
        annotations=_annotations(*gallery.load_samples(workspace, [e.sample for e in shown[:2]])),
        profiles=("speed",),
    )
    cells = (Cell(id=0, label=each.label, sample=each.sample) for each in shown)
    chart = charts.keep_chart(workspace, editing.with_cells(draft, cells))
    return details.mark_in_all(workspace, case, chart, chart.annotations[0])


def start_note(workspace: Workspace) -> Chart:
    """Words of the note beside the suspect's, in a case that is the same case each time."""
    case = cases.start_case(workspace, token=_NOTE_TOKEN)
    if kept := charts.charts_of(workspace, case.id):
        return kept[0]
    note, writing = anonymous_note()
    source = demo.source_of(note)
    items.add_files(workspace, case.id, [(source, source.load())], token=_NOTE_TOKEN)
    first, *_ = enrol(workspace, list(map(demo.source_of, writing)), case=case.id, fit=False)
    assert first.code
    case = cases.amend_case(workspace, case, replace(case, suspect=first.code))
    shown = [
        *exhibits.questioned(workspace, case)[:1],
        *exhibits.known(workspace, case, [first.code]),
    ]
    whole, *known = (Cell(id=n, label=e.label, sample=e.sample) for n, e in enumerate(shown))
    words = dict(zip(NOTE.split(), _words(note.sample, len(NOTE.split())), strict=True))
    draft = Chart(id=0, case=case.id, title="The same words", cells=())
    for word in _CHARTED_WORDS:
        detail = replace(whole, stretch=words[word])
        found = details.counterparts(workspace, detail, known, "text")
        draft = editing.with_cells(draft, [detail, *found[:DICTATIONS]])
    return charts.keep_chart(workspace, draft)


def _words(line: Sample, count: int) -> list[tuple[int, int]]:
    """The points of each word of one line, which is cut at its widest spaces."""
    inked = np.flatnonzero(line.contact)
    x = line.x[inked]
    spaces = np.minimum.accumulate(x[::-1])[::-1][1:] - np.maximum.accumulate(x)[:-1]
    cuts = np.sort(np.argsort(spaces)[1 - count :]) + 1
    return [(int(word[0]), int(word[-1]) + 1) for word in np.split(inked, cuts)]


def _annotations(genuine: Sample, simulated: Sample) -> tuple[Annotation, ...]:
    first, second = (np.column_stack((s.x, s.y))[s.contact] for s in (genuine, simulated))

    def mark(cell: int, shape: Literal["arrow", "circle"], *points: Floats) -> tuple[Mark]:
        return (Mark(cell, shape, tuple((float(x), float(y)) for x, y in points)),)

    ending = second[-len(second) // 20]
    return (
        Annotation(
            "similarity",
            "The capital is begun at the same place.",
            mark(1, "arrow", first[0] + np.array([5, 3]), first[0]),
            id=1,
        ),
        Annotation(
            "difference",
            "The last stroke of Q2 is drawn slowly. In Q1 and the known signatures it is fast.",
            mark(2, "circle", ending, ending + np.array([0, 3.5])),
            id=2,
        ),
    )
