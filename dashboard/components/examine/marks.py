"""The viewer with the examiner's marks: a selection, excluded strokes and pinned notes."""

from dataclasses import replace
from typing import NoReturn

import numpy as np
import streamlit as st

from core.casework.cases import items
from core.errors import ConflictError
from core.ink.quality import quality
from core.ink.sample import Sample
from core.records import CaseItem, Exclusion, Part, Pin
from core.report.content import part_labels
from dashboard import state
from dashboard.components.current import save_item
from dashboard.components.fields import save_entered
from dashboard.components.notices import plain_errors
from dashboard.components.viewer import Edit, view_sample
from dashboard.text import plain

_ENTERED = {"keep": "Selection", "exclude": "Reason for leaving out", "pin": "Note"}


def show(item: CaseItem, index: int, sample: Sample, *, editable: bool) -> None:
    part = item.parts[index]
    used = items.kept(sample, part)
    edit = view_sample(
        sample,
        key="examined",
        label=part_labels(item)[index],
        used=used,
        pins=part.pins,
        editable=editable,
    )
    replacing = f"new-selection-{item.id}-{part.sample}"
    if edit and edit.action == "keep" and part.selected:
        state.remember(replacing, edit)
    elif edit:
        _save(item, part, sample, edit)
    if editable and (waiting := state.recall(replacing)):
        _ask_to_replace(item, part, sample, waiting, key=replacing)
    with plain_errors():
        for key, (icon, words, without) in enumerate(described(part, sample)):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"{icon} {plain(words)}", width="stretch")
                if editable and st.button("Undo", key=f"undo-{key}-{words}", type="tertiary"):
                    save_item(item, items.with_part(item, index, without))
    for concern in quality(sample).concerns:
        st.caption(f":orange[:material/warning:] {concern}")


def _save(item: CaseItem, part: Part, sample: Sample, edit: Edit) -> NoReturn:
    """The mark joins the item as it is stored then, which may be after a second try."""
    workspace = state.workspace()

    def save() -> None:
        stored = items.get_item(workspace, item.id)
        if part.sample not in (each.sample for each in stored.parts):
            raise ConflictError("The file has been read in another way since. Mark it again.")
        parts = (edited(p, sample, edit) if p.sample == part.sample else p for p in stored.parts)
        items.amend_item(workspace, stored, replace(stored, parts=tuple(parts)))

    save_entered(_ENTERED[edit.action], f"Item {item.label}", edit.text, save)
    st.rerun()


@st.dialog("Replace the selection?", dismissible=False)
def _ask_to_replace(item: CaseItem, part: Part, sample: Sample, edit: Edit, *, key: str) -> None:
    old, new = (_share(each, sample) for each in (part, edited(part, sample, edit)))
    st.markdown(
        f"The present selection holds {old:.0%} of the points, and the new one {new:.0%}. The old "
        "one cannot be brought back, and earlier comparisons of this item become out of date."
    )
    with st.container(horizontal=True):
        replaces = st.button("Replace it", key="replace-selection", type="primary")
        if st.button("Keep the old one", key="keep-selection") or replaces:
            state.forget(key)
            if replaces:
                _save(item, part, sample, edit)
            st.rerun()


def _share(part: Part, sample: Sample) -> float:
    return float(items.kept(sample, part)[sample.contact].mean())


def edited(part: Part, sample: Sample, edit: Edit) -> Part:
    if edit.action == "keep":
        return replace(part, selected=edit.runs)
    if edit.action == "pin":
        return replace(part, pins=(*part.pins, Pin(edit.runs[0][0], edit.text)))
    strokes = np.unique(np.concatenate([sample.stroke[start:stop] for start, stop in edit.runs]))
    reasons = {stroke.target: stroke.reason for stroke in part.excluded_strokes}
    reasons |= dict.fromkeys(strokes.tolist(), edit.text)
    return replace(part, excluded_strokes=tuple(Exclusion(*e) for e in sorted(reasons.items())))


def described(part: Part, sample: Sample) -> list[tuple[str, str, Part]]:
    """Each mark's icon and words, with the part as it would be without it."""
    marks = []
    if part.selected:
        words = f"Only a selection is compared: {_share(part, sample):.0%} of the points."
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
