"""Edits of a chart, each giving a new one: rows of details, frames and marks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal

from core.errors import ConflictError
from core.records import Annotation, Cell, Chart, Mark


def with_cells(chart: Chart, cells: Iterable[Cell], row: int | None = None) -> Chart:
    """With these frames added to a row, by default to a new one."""
    first = max((cell.id for cell in chart.cells), default=0) + 1
    if row is None:
        row = max((cell.row for cell in chart.cells), default=-1) + 1
    added = (replace(cell, id=number, row=row) for number, cell in enumerate(cells, first))
    return replace(chart, cells=(*chart.cells, *added))


def cell_of(chart: Chart, cell: int) -> Cell:
    for each in chart.cells:
        if each.id == cell:
            return each
    raise ConflictError("That sample has been taken out of this chart.")


def with_corrected(chart: Chart, corrected: Cell) -> Chart:
    """With this in place of the frame that has its id."""
    return replace(
        chart, cells=tuple(corrected if c.id == corrected.id else c for c in chart.cells)
    )


def without_cell(chart: Chart, cell: int) -> Chart:
    """Its marks go too, and so does an annotation that has no others."""
    chart = _remarked(chart, lambda _, mark: [mark] * (mark.cell != cell))
    return replace(chart, cells=tuple(each for each in chart.cells if each.id != cell))


def with_mark_replaced(chart: Chart, annotation: int, old: Mark, new: Sequence[Mark]) -> Chart:
    """An annotation that is left without marks goes."""
    if not any(each.id == annotation and old in each.marks for each in chart.annotations):
        raise ConflictError("That mark has been moved or removed meanwhile.")
    return _remarked(
        chart, lambda each, mark: new if (each.id, mark) == (annotation, old) else [mark]
    )


def _remarked(chart: Chart, marks_for: Callable[[Annotation, Mark], Sequence[Mark]]) -> Chart:
    annotations = (
        replace(each, marks=tuple(new for mark in each.marks for new in marks_for(each, mark)))
        for each in chart.annotations
    )
    return replace(chart, annotations=tuple(each for each in annotations if each.marks))


def with_marks(
    chart: Chart,
    marks: Sequence[Mark],
    annotation: int | None = None,
    finding: Literal["similarity", "difference"] = "similarity",
) -> Chart:
    """With these marks added to the annotation of this id, or else to a new one."""
    if any(each.id == annotation for each in chart.annotations):
        annotations = (
            replace(each, marks=(*each.marks, *marks)) if each.id == annotation else each
            for each in chart.annotations
        )
        return replace(chart, annotations=tuple(annotations))
    number = max((each.id for each in chart.annotations), default=0) + 1
    added = Annotation(finding, "", tuple(marks), number)
    return replace(chart, annotations=(*chart.annotations, added))
