"""What the examiner did on the screen, as an edit of the chart."""

from collections.abc import Callable
from dataclasses import replace

import msgspec

from core.charts import editing
from core.charts.composition import ChartContents
from core.charts.scans import crop_within
from core.charts.svg import Box
from core.records import Chart, Mark
from dashboard.components.charts.board import Request


def edit_for(request: Request, contents: ChartContents) -> Callable[[Chart], Chart]:
    """The edit applies to the chart as it stands when it is saved."""

    def edit(chart: Chart) -> Chart:
        action = request["action"]
        if "mark" in request:
            mark, annotation = msgspec.convert(request["mark"], Mark), request["annotation"]
            if action == "mark":
                return editing.with_marks(chart, [mark], annotation, request["finding"])
            moved = (
                [replace(mark, points=tuple(map(tuple, request["points"])))]
                if action == "move"
                else []
            )
            return editing.with_mark_replaced(chart, annotation, mark, moved)
        cell = editing.cell_of(chart, request["cell"])
        if action == "remove":
            return editing.without_cell(chart, cell.id)
        if cell.scan is not None:
            crop = crop_within(contents.scans[cell.scan], Box(*request["box"]))
            return editing.with_corrected(chart, replace(cell, crop=crop))
        return editing.with_corrected(chart, replace(cell, stretch=tuple(request["stretch"])))

    return edit
