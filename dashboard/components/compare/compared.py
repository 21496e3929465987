"""What a result compared of the questioned writing, and what it left out."""

from dataclasses import dataclass, replace

import numpy as np
import streamlit as st

from core.casework import gallery
from core.casework.cases import items, periods
from core.charts import palette
from core.charts.panel import Panel
from core.evidence.extent import Extent, mirror_image
from core.ink.sample import Floats, Integers, Sample
from core.records import Part
from core.report.content import part_labels
from dashboard import state
from dashboard.components.compare.subject import Subject
from dashboard.components.examine.marks import described
from dashboard.text import plain

_MOST_LINES = 4


_BY_EXAMINER = "Left out by the examiner"


@dataclass(frozen=True, eq=False)
class WholeSample:
    """A whole sample, so that its strokes keep their numbers, with what was left out faint."""

    panel: Panel
    given: Integers
    compared: Integers
    """Indices in the whole sample of the points that the engine was given, and compared."""

    def spread(self, values: Floats, points: Integers | None = None) -> Floats:
        """Values for the compared points, or for these, as values for all. The others get NaN."""
        whole = np.full(len(self.panel.shown), np.nan)
        whole[self.compared if points is None else points] = values
        return whole


def questioned_side(subject: Subject, index: int) -> WholeSample:
    """One part of the result's item."""
    item = subject.result.item
    extent = Extent.of(subject.comparison, subject.questioned[index], part=index)
    panel = Panel(
        part_labels(item)[index],
        _whole(item.parts[index]),
        caption="questioned" + ", mirrored" * extent.mirrored,
        colour=palette.QUESTIONED,
        questioned=True,
        pins=[pin.point for pin in item.parts[index].pins],
    )
    return _side(panel, item.parts[index], extent)


def known_side(subject: Subject, sample: int) -> WholeSample:
    """A known sample, or a part of the other item of a pair."""
    exhibit, writing = subject.exhibits[sample], subject.known[sample]
    panel = Panel(
        exhibit.label,
        _whole(exhibit.part) if exhibit.part else writing.sample,
        caption=subject.name or "also questioned",
        colour=palette.KNOWN_ON_ANY,
        device="" if subject.same_device else "another",
    )
    return _side(panel, exhibit.part, Extent.of(subject.comparison, writing, sample=sample))


def _whole(part: Part) -> Sample:
    return gallery.load_samples(state.workspace(), [part.sample])[0]


def _side(panel: Panel, part: Part | None, extent: Extent) -> WholeSample:
    whole = panel.sample
    assert whole
    kept = items.kept(whole, part) if part else np.ones(len(whole), bool)
    given = np.flatnonzero(kept)
    reasons = {reason: given[points] for reason, points in extent.left_out.items()}
    if not kept.all():
        reasons[_BY_EXAMINER] = np.flatnonzero(~kept)
    left_out = np.ones(len(whole), bool)
    left_out[given[extent.flags]] = False
    writing = mirror_image(whole) if extent.mirrored else whole
    panel = replace(panel, writing=writing, left_out=left_out, reasons=reasons)
    return WholeSample(panel, given, given[extent.flags])


def show(subject: Subject) -> None:
    """The examiner's marks as they stood for this result. A period is among its cautions."""
    result, lines = subject.result, []
    for item in filter(None, (result.item, result.other_item)):
        for label, part in zip(part_labels(item), item.parts, strict=True):
            if part.selected or part.excluded_strokes or part.pins:
                marks = described(part, _whole(part))
                lines += [f"{icon} **{label}.** {plain(words)}" for icon, words, _ in marks]
    if (
        (period := result.item.period)
        and period.writer == subject.writer
        and not subject.is_weighed
    ):
        lines.append(f":material/event: Only known writing {periods.words(period)} is compared.")
    if lines:
        title = f"What was compared: {len(lines)} selections, exclusions and notes"
        with st.expander(title) if len(lines) > _MOST_LINES else st.container():
            st.caption("  \n".join(lines))
