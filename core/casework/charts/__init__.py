"""A case's comparison charts: keeping, changing and deleting them. Every change is logged."""

from collections.abc import Callable
from dataclasses import replace

from core.casework.cases import touch
from core.casework.cases.amendment import differences, merged
from core.casework.workspace import Workspace
from core.errors import ConflictError, InputError
from core.records import Annotation, Chart
from core.store import charts, samples, writers
from core.store.change import Change

MOST_CELLS = 200
MOST_ANNOTATIONS = 200
LONGEST_TEXT = 1000


def charts_of(workspace: Workspace, case: int) -> list[Chart]:
    """Oldest first."""
    with workspace.reading() as connection:
        return charts.of_case(connection, case)


def get_chart(workspace: Workspace, chart: int) -> Chart:
    with workspace.reading() as connection:
        return charts.get(connection, chart)


def keep_chart(workspace: Workspace, draft: Chart) -> Chart:
    """Store a new chart with its case. Without a title it is numbered."""
    with workspace.changing() as change:
        (number,) = change.new_ids(f"chart of case {draft.case}")
        title = draft.title or f"Chart {number}"
        chart = replace(draft, id=change.new_ids("chart")[0], title=title)
        _save(change, chart)
        change.log("added chart", {"chart": chart.id}, case=chart.case, wording={"added": chart})
    return chart


def change_chart(workspace: Workspace, chart: int, edit: Callable[[Chart], Chart]) -> Chart:
    """Apply an edit to the chart as it stands now, so that nobody's other work is undone."""
    with workspace.changing() as change:
        before = charts.get(change.connection, chart)
        after = edit(before)
        if wording := differences(before, after):
            for name in {"cells", "annotations"} & wording.keys():
                old, new = getattr(before, name), getattr(after, name)
                changed = [e for e in old if e not in new], [e for e in new if e not in old]
                wording[name] = dict(zip(("before", "after"), changed, strict=True))
            _save(change, after)
            change.log("amended chart", {"chart": chart}, case=after.case, wording=wording)
    return after


def amend_chart(workspace: Workspace, seen: Chart, edited: Chart) -> Chart:
    """Save the fields in which `edited` differs from `seen`."""
    return change_chart(workspace, seen.id, lambda current: merged(seen, edited, current))


def annotation_of(chart: Chart, annotation: int) -> Annotation:
    for each in chart.annotations:
        if each.id == annotation:
            return each
    raise ConflictError("This annotation has been removed.")


def amend_annotation(
    workspace: Workspace, chart: int, seen: Annotation, edited: Annotation
) -> Chart:
    """Save the fields in which `edited` differs from `seen`. With no mark left, it is removed."""

    def edit(current: Chart) -> Chart:
        after = merged(seen, edited, annotation_of(current, seen.id))
        each = (after if other.id == seen.id else other for other in current.annotations)
        return replace(current, annotations=tuple(other for other in each if other.marks))

    return change_chart(workspace, chart, edit)


def delete_chart(workspace: Workspace, chart: int) -> None:
    """The log keeps what it held, and an issued report goes on showing it."""
    with workspace.changing() as change:
        before = charts.get(change.connection, chart)
        touch(change, before.case)
        charts.delete(change, chart)
        change.log("deleted chart", {"chart": chart}, case=before.case, wording={"deleted": before})


def _save(change: Change, chart: Chart) -> None:
    connection = change.connection
    if not chart.title.strip():
        raise InputError("A chart needs a title.")
    if not chart.cells:
        raise InputError(
            "A chart needs at least one sample. To remove the last one, delete the chart."
        )
    if len(chart.cells) > MOST_CELLS or len(chart.annotations) > MOST_ANNOTATIONS:
        raise InputError(
            f"A chart holds at most {MOST_CELLS} frames and {MOST_ANNOTATIONS} annotations."
        )
    if max(map(len, (chart.title, *(each.text for each in chart.annotations)))) > LONGEST_TEXT:
        raise InputError(f"A title or an annotation has at most {LONGEST_TEXT:,} characters.")
    if {m.cell for each in chart.annotations for m in each.marks} - {c.id for c in chart.cells}:
        raise ConflictError("The sample that you marked has been taken out of this chart.")

    records = samples.records(connection, [c.sample for c in chart.cells if c.sample is not None])
    own = {record.id for record in samples.of_case(connection, chart.case)}
    shared = {
        code for r in records if (code := r.writer) and writers.get(connection, code).case is None
    }
    scans = [charts.scan(connection, cell.scan) for cell in chart.cells if cell.scan is not None]
    if any(r.id not in own and r.writer not in shared for r in records) or any(
        scan.case != chart.case for scan in scans
    ):
        raise InputError("A chart cannot show the exhibits of another case.")

    others = [each for each in charts.of_case(connection, chart.case) if each.id != chart.id]
    numbered = {
        (c.label, c.sample) for each in (*others, chart) for c in each.cells if c.label[0] == "K"
    }
    if not len(numbered) == len(dict(numbered)) == len({sample for _, sample in numbered}):
        raise ConflictError("The known samples have been numbered anew meanwhile. Try again.")
    touch(change, chart.case)
    charts.save(change, chart, {record.id for record in records if record.writer})
