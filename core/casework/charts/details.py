"""Finding in a case's other samples what the examiner selected or marked in one."""

from collections.abc import Iterable, Sequence

from core.casework import gallery
from core.casework.charts import change_chart, exhibits
from core.casework.workspace import Workspace
from core.charts import editing
from core.charts.counterparts import Samples, same_mark, same_stretch, same_word
from core.errors import InputError
from core.ink.details import Kind
from core.records import Annotation, Case, Cell, Chart

KNOWN_WORDS, QUESTIONED_WORDS = 12, 3
"""How many stretches are proposed from each writer's text, and from the questioned text."""


def _samples(workspace: Workspace, cells: Iterable[Cell]) -> Samples:
    ids = list({cell.sample for cell in cells if cell.sample is not None})
    return dict(zip(ids, gallery.load_samples(workspace, ids), strict=True))


def kind_of(workspace: Workspace, case: Case, chart: Chart) -> Kind:
    """Writing of no stated kind is searched as text, which suits any."""
    kinds = (exhibit.kind for exhibit in exhibits.shown_in(workspace, case, [chart]))
    return next(filter(None, kinds), "text")


def counterparts(
    workspace: Workspace, detail: Cell, others: Sequence[Cell], kind: Kind
) -> list[Cell]:
    """Of signatures, the same stretch of each. Of text, the closest stretches.

    Each writer's text is searched by itself, so that the order never ranks the writers.
    """
    samples = _samples(workspace, [detail, *others])
    if kind == "signature":
        return same_stretch(detail, [cell for cell in others if cell.id != detail.id], samples)
    writers = {r.id: r.writer for r in gallery.sample_records(workspace, list(samples))}
    texts: dict[str | None, dict[int, Cell]] = {}
    for cell in others:
        if cell.sample is not None:
            texts.setdefault(writers[cell.sample], {})[cell.sample] = cell
    return [
        found
        for writer, cells in texts.items()
        for found in same_word(
            detail, list(cells.values()), samples, KNOWN_WORDS if writer else QUESTIONED_WORDS
        )
    ]


def add_to_last_row(workspace: Workspace, case: Case, chart: Chart, cells: Sequence[Cell]) -> Chart:
    """Where that row shows a detail of a signature, the new signatures are cut to it too."""
    row = chart.cells[-1].row
    detail = next((cell for cell in chart.cells if cell.row == row and cell.stretch), None)
    if detail and kind_of(workspace, case, chart) == "signature":
        cut = {
            c.sample: c for c in same_stretch(detail, cells, _samples(workspace, [detail, *cells]))
        }
        cells = [cut.get(cell.sample, cell) for cell in cells]
    return change_chart(workspace, chart.id, lambda now: editing.with_cells(now, cells, row))


def mark_in_all(workspace: Workspace, case: Case, chart: Chart, annotation: Annotation) -> Chart:
    """Repeat an annotation's first mark in each recording of its row that has none of its marks."""
    mark, marked = annotation.marks[0], {each.cell for each in annotation.marks}
    source = editing.cell_of(chart, mark.cell)
    targets = [cell for cell in chart.cells if cell.row == source.row and cell.id not in marked]
    if not source.stretch and kind_of(workspace, case, chart) == "text":
        raise InputError("Whole texts have no matching places. Cut the word out with Detail first.")
    samples = _samples(workspace, [source, *targets])
    marks = [found for cell in targets if (found := same_mark(mark, source, cell, samples))]
    if not marks:
        raise InputError("No other recording in this row is left to mark.")
    return change_chart(
        workspace, chart.id, lambda now: editing.with_marks(now, marks, annotation.id)
    )
