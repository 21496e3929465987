"""Choosing which of a case's writing goes on the sheet."""

from dataclasses import dataclass

import streamlit as st

from core.casework import cases
from core.casework.cases import examination
from core.casework.charts import exhibits
from core.ink.details import Kind
from core.records import Case, CaseItem, Cell, NumberedSample
from dashboard import state

_KINDS: dict[Kind, str] = {"signature": "Signatures", "text": "Text"}


@dataclass(frozen=True)
class Gathered:
    """The questioned and known writing of one kind."""

    questioned: list[NumberedSample]
    known: list[NumberedSample]
    names: dict[str, str]
    """Of the chosen writers, by code."""


def cells_of(some: list[NumberedSample]) -> tuple[Cell, ...]:
    """A frame for each whole sample. Its id is the sample's, which no change of order alters."""
    return tuple(Cell(id=each.sample, label=each.label, sample=each.sample) for each in some)


def gather(case: Case, item: CaseItem) -> Gathered:
    """Draws the choice of writers. The kind is the current item's."""
    workspace = state.workspace()
    names = _offered(case)
    involved = exhibits.writers_involved(workspace, case)
    default = involved or list(names)[: 0 if case.withheld else 1]
    chosen = st.multiselect(
        "Known writers",
        names,
        default,
        names.__getitem__,
        key=f"sheet-writers-{case.id}-{case.withheld}-{default}",
        placeholder="Known writers" if names else "No suspect is named yet",
        label_visibility="collapsed",
        persist_state="session",
        select_all=False,
    )
    known = exhibits.known(workspace, case, chosen)
    kinds = [kind for kind in _KINDS if any(each.kind == kind for each in known)]
    kind = item.kind or next(iter(kinds), None)
    if item.kind is None and len(kinds) > 1:
        kind = st.selectbox(
            "Kind",
            kinds,
            0,
            _KINDS.__getitem__,
            key="sheet-kind",
            label_visibility="collapsed",
            width=130,
        )
    return Gathered(
        [each for each in exhibits.questioned(workspace, case) if each.kind in (kind, None)],
        [each for each in known if each.kind == kind],
        {code: names[code] for code in chosen},
    )


def _offered(case: Case) -> dict[str, str]:
    """The writers whom the case involves, and then those whom its searches listed.

    While it is blind the latter stand in the order of their codes, which tells no rank. Beside
    a named suspect they are not offered, since that would show whether the suspect is among them.
    """
    workspace = state.workspace()
    involved = exhibits.writers_involved(workspace, case)
    hidden = case.withheld and involved
    results = [] if hidden else examination.examinations_of(workspace, case.id)[::-1]
    listed = [candidate.writer for result in results for candidate in result.candidates]
    listed = exhibits.enrolled(workspace, [code for code in listed if code not in involved])
    names = cases.writer_names(workspace, case, [*involved, *listed])
    if case.withheld:
        listed.sort(key=names.__getitem__)
    return {code: names[code] for code in (*involved, *listed)}
