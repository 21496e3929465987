"""The stretches that answer to a selected detail, which the examiner accepts or rejects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NoReturn

import streamlit as st

from core.casework import charts
from core.casework.charts import details
from core.charts import editing
from core.plurals import spans
from core.records import Case, Cell, Chart
from dashboard import state, warm_up
from dashboard.components.charts.board import Request
from dashboard.components.charts.showing import draw, open_chart
from dashboard.components.current import Current
from dashboard.components.notices import plain_errors

_SIGNATURE = (
    "InkTrace has cut the matching part from each signature. Untick any that you do not want. "
    "Once they are in a chart, you can correct each."
)
_TEXT = (
    "These are the closest stretches, the closest first. Some will be other words or letters, so "
    "accept only those that you read as the same."
)


@dataclass(frozen=True)
class Proposal:
    chart: Chart
    """Its first frame is the examiner's own selection."""
    accepted: list[int]
    advice: str


def pending(now: Current) -> Proposal | None:
    return state.recall(f"proposal-{now.case.id}") if now.editable else None


def propose(case: Case, chart: Chart, request: Request, texts: Sequence[Cell] = ()) -> NoReturn:
    """Look for a detail in the rest of its row, or a word in `texts` where they are given."""
    source = editing.cell_of(chart, request["cell"])
    detail = replace(source, stretch=tuple(request["stretch"]))
    row = [cell for cell in chart.cells if cell.row == source.row]
    with st.spinner("Looking for this detail in the other samples"):
        warm_up.wait()
        kind = details.kind_of(state.workspace(), case, chart)
        others = texts if texts and kind == "text" else row
        found = details.counterparts(state.workspace(), detail, others, kind)
    blank = Chart(id=0, case=case.id, title="", cells=(), look=replace(chart.look, in_place=False))
    proposed = editing.with_cells(blank, [detail, *found])
    accepted, advice = proposed.cells[:1], _TEXT
    if kind == "signature":
        accepted, advice = proposed.cells, _SIGNATURE
        matched = {cell.id for cell in (detail, *found)}
        if lacking := [cell.label for cell in row if cell.sample and cell.id not in matched]:
            advice += f" Nothing matches it in {spans(lacking)}."
    state.remember(f"proposal-{case.id}", Proposal(proposed, [c.id for c in accepted], advice))
    st.rerun()


def show(now: Current) -> None:
    proposal, workspace = pending(now), state.workspace()
    assert proposal
    st.markdown(proposal.advice)
    targets = [
        (each.id, f"Add to {each.title}") for each in charts.charts_of(workspace, now.case.id)
    ]
    requests = draw(now.case, proposal.chart).board(
        f"proposal-{hash(proposal.chart)}", accepted=proposal.accepted, targets=targets
    )
    with plain_errors():
        for request in requests:
            kept = _keep(proposal.chart, request) if request["action"] == "keep" else None
            state.forget(f"proposal-{now.case.id}")
            if kept:
                open_chart(kept.id)
            st.rerun()


def _keep(proposed: Chart, request: Request) -> Chart:
    cells = tuple(cell for cell in proposed.cells if cell.id in request["cells"])
    if target := request["chart"]:
        return charts.change_chart(
            state.workspace(), target, lambda c: editing.with_cells(c, cells)
        )
    return charts.keep_chart(state.workspace(), replace(proposed, cells=cells))
