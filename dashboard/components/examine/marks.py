"""The viewer with the examiner's marks: a selection, excluded strokes and pinned notes."""

from dataclasses import replace

import numpy as np
import streamlit as st

from core.casework.cases import items
from core.ink.quality import quality
from core.ink.sample import Sample
from core.records import CaseItem, Exclusion, Part, Pin
from dashboard.components.current import save_item
from dashboard.components.notices import plain_errors
from dashboard.components.viewer import Edit, view_sample
from dashboard.text import plain


def show(item: CaseItem, index: int, sample: Sample, *, editable: bool) -> None:
    part = item.parts[index]
    used = items.kept(sample, part)
    edit = view_sample(sample, key="examined", used=used, pins=part.pins, editable=editable)
    with plain_errors():
        changed = edited(part, sample, edit) if edit else part
        for key, (icon, words, without) in enumerate(_marks(part, sample)):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"{icon} {plain(words)}", width="stretch")
                if editable and st.button("Undo", key=f"undo-{key}-{words}", type="tertiary"):
                    changed = without
        if changed != part:
            save_item(item, items.with_part(item, index, changed))
    for concern in quality(sample).concerns:
        st.caption(f":orange[:material/warning:] {concern}")


def edited(part: Part, sample: Sample, edit: Edit) -> Part:
    if edit.action == "keep":
        return replace(part, selected=edit.runs)
    if edit.action == "pin":
        return replace(part, pins=(*part.pins, Pin(edit.runs[0][0], edit.text)))
    strokes = np.unique(np.concatenate([sample.stroke[start:stop] for start, stop in edit.runs]))
    reasons = {stroke.target: stroke.reason for stroke in part.excluded_strokes}
    reasons |= dict.fromkeys(strokes.tolist(), edit.text)
    return replace(part, excluded_strokes=tuple(Exclusion(*e) for e in sorted(reasons.items())))


def _marks(part: Part, sample: Sample) -> list[tuple[str, str, Part]]:
    """Each mark's icon and words, with the part as it would be without it."""
    marks = []
    if part.selected:
        share = items.kept(sample, part)[sample.contact].mean()
        words = f"Only a selection is compared: {share:.0%} of the points."
        marks.append((":material/select:", words, replace(part, selected=())))
    for reason in dict.fromkeys(stroke.reason for stroke in part.excluded_strokes):
        numbers = [str(s.target + 1) for s in part.excluded_strokes if s.reason == reason]
        words = f"Stroke{'s' * (len(numbers) > 1)} {', '.join(numbers)} excluded: {reason}"
        others = tuple(stroke for stroke in part.excluded_strokes if stroke.reason != reason)
        marks.append((":material/ink_eraser:", words, replace(part, excluded_strokes=others)))
    for n, pin in enumerate(part.pins):
        without = replace(part, pins=part.pins[:n] + part.pins[n + 1 :])
        marks.append((":material/push_pin:", f"Note {n + 1}: {pin.text}", without))
    return marks
