"""What a result compared of the questioned writing, and what it left out."""

from dataclasses import dataclass, replace

import numpy as np
import streamlit as st

from core.casework.cases import items, periods
from core.charts import palette
from core.charts.panel import Panel
from core.ink.sample import Floats, Integers, Sample
from core.records import CaseItem
from core.report.content import part_labels
from dashboard import state
from dashboard.components.compare.subject import Subject
from dashboard.components.examine.marks import described
from dashboard.text import plain

_MOST_LINES = 4


@dataclass(frozen=True, eq=False)
class Side:
    """A whole sample, so that its strokes keep their numbers, with what was left out faint."""

    panel: Panel
    points: Integers
    """Where the points that the engine was given stand in the whole sample."""

    def spread(self, values: Floats) -> Floats:
        """Values for the engine's points as values for all, with NaN for the others."""
        whole = np.full(len(self.panel.shown), np.nan)
        whole[self.points] = values
        return whole


def questioned_side(subject: Subject, index: int) -> Side:
    return _part(subject, subject.result.item, index, palette.QUESTIONED)


def known_side(subject: Subject, sample: int) -> Side:
    if other := subject.result.other_item:
        index = [part.sample for part in other.parts].index(sample)
        return _part(subject, other, index, palette.KNOWN_ON_ANY)
    whole, exhibit = subject.known[sample].sample, subject.exhibits[sample]
    panel = Panel(
        exhibit.label,
        whole,
        caption=subject.name or "",
        colour=palette.KNOWN_ON_ANY,
        device="" if subject.same_device else "another",
    )
    return Side(panel, np.arange(len(whole)))


def _part(subject: Subject, item: CaseItem, index: int, colour: str) -> Side:
    part = item.parts[index]
    whole: Sample = items.whole_samples(state.workspace(), replace(item, parts=(part,)))[0]
    kept, first = items.kept(whole, part), item is subject.result.item
    mirrored = first and index in subject.mirrored
    panel = Panel(
        part_labels(item)[index],
        replace(whole, y=-whole.y) if mirrored else whole,
        caption="questioned" + ", mirrored" * mirrored,
        colour=colour,
        questioned=first,
        device="" if first or subject.same_device else "another",
        left_out=~kept,
        pins=[pin.point for pin in part.pins] * first,
    )
    return Side(panel, np.flatnonzero(kept))


def show(subject: Subject) -> None:
    """The examiner's marks as they stood for this result."""
    result, lines = subject.result, []
    for item in filter(None, (result.item, result.other_item)):
        marked = [
            (n, p)
            for n, p in zip(part_labels(item), item.parts, strict=True)
            if p.selected or p.excluded_strokes or p.pins
        ]
        samples = items.whole_samples(
            state.workspace(), replace(item, parts=tuple(p for _, p in marked))
        )
        for (label, part), sample in zip(marked, samples, strict=True):
            lines += [
                f"{icon} **{label}.** {plain(words)}" for icon, words, _ in described(part, sample)
            ]
    if (period := result.item.period) and period.writer == subject.writer:
        lines.append(f":material/event: Only known writing {periods.words(period)} is compared.")
    if lines:
        title = f"What was compared: {len(lines)} selections, exclusions and notes"
        with st.expander(title) if len(lines) > _MOST_LINES else st.container():
            st.caption("  \n".join(lines))
