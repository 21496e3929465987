"""The grouping that the page shows, and its members as panels of a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st

from core.casework.cases import case_grouping
from core.charts import palette
from core.charts.panel import Panel
from core.charts.sheet import Sheet
from core.grouping.findings import Findings
from core.grouping.frozen import CaseGrouping
from core.grouping.overlay import laid_over
from dashboard import state
from dashboard.components.current import Current


@dataclass(frozen=True)
class ShownGrouping:
    """A case's grouping at the threshold that this tab has chosen."""

    now: Current
    frozen: CaseGrouping
    findings: Findings
    can_act: bool
    """Whether its items can be pooled or compared: the case is open, and they are unchanged."""

    def key(self, name: str) -> str:
        """For a widget that starts afresh with each new grouping."""
        return f"{name}-{self.frozen.case}-{self.frozen.grouping.kind}-{self.frozen.run_at}"

    def panels(self, members: Sequence[int]) -> list[Panel]:
        exhibits = [self.frozen.exhibits[member] for member in members]
        writings = case_grouping.writings_of(state.workspace(), exhibits)
        return [
            Panel(
                exhibit.label,
                writing.sample,
                caption=self.findings.copy_caption(member) or exhibit.part.file_name,
                colour=palette.QUESTIONED,
            )
            for member, exhibit, writing in zip(members, exhibits, writings, strict=True)
        ]


def draw(panels: Sequence[Panel], *, columns: int | None, alt: str, width: float = 260) -> None:
    """As a sheet on white paper, `width` millimetres wide."""
    sheet = Sheet(panels, columns=columns, highest_writing=32)
    st.image(sheet.drawing(width).svg, width="stretch", alt=alt)


def draw_overlay(pair: Sequence[Panel], columns: int = 3) -> None:
    """Two recordings as they are, and the second laid over the first."""
    first, second = pair
    assert first.sample
    assert second.sample
    moved = laid_over(first.sample, second.sample)
    if first.colour == second.colour:
        second = replace(second, colour=palette.INK)
    both = replace(first, caption="overlaid", over=replace(second, writing=moved))
    alt = "Two samples, apart and overlaid"
    draw([first, second, both], columns=columns, alt=alt, width=20 + 80 * columns)
