"""Whether the known writing is comparable: the device, adjustments, and each sample's part."""

from dataclasses import replace

import streamlit as st

from core.casework.charts.exhibits import title_of
from core.charts import palette
from core.records import CaseItem, Exclusion
from core.results import HeldOut
from dashboard.components.compare.subject import Subject
from dashboard.components.current import save_item
from dashboard.components.notices import plain_errors
from dashboard.components.paging import page_offset
from dashboard.figures.ink import thumbnail
from dashboard.glossary import explain
from dashboard.text import plain

_PAGE = 12
_DEVICE_CHOICES = {"Let InkTrace judge": None, "The same": True, "Different": False}


def show(subject: Subject, item: CaseItem, *, editable: bool) -> None:
    """`item` is as it stands now, so that a decision shows before the next run."""
    comparison = subject.result.comparison
    with plain_errors():
        _device(subject, item, editable)
        if subject.is_weighed and comparison.adjustments:
            steps = "".join(f"\n- {plain(step)}" for step in comparison.adjustments)
            st.markdown(f"**Done to make the two sides comparable**\n{steps}")
        if subject.result.mode != "pair":
            _samples(subject, item, editable)


def _device(subject: Subject, item: CaseItem, editable: bool) -> None:
    row = st.container(horizontal=True, vertical_alignment="center")
    taken = "the same kind of device" if subject.same_device else "different devices"
    row.markdown(
        f"This result takes the two sides to come from **{taken}**.",
        help="When the devices differ, pressure and pen angles are not compared, and ratios "
        "stay nearer 1.",
        width="stretch",
    )
    stated = next(label for label, same in _DEVICE_CHOICES.items() if same is item.same_device)
    chosen = row.segmented_control(
        "Devices",
        _DEVICE_CHOICES,
        default=stated,
        required=True,
        disabled=not editable,
        key=f"device-{item.id}-{item.same_device}",
        label_visibility="collapsed",
    )
    if chosen != stated:
        save_item(item, replace(item, same_device=_DEVICE_CHOICES[chosen]))


def _samples(subject: Subject, item: CaseItem, editable: bool) -> None:
    held = {h.sample: h for h in subject.result.comparison.held_out if subject.is_weighed}
    ordered = sorted(subject.known, key=lambda sample: not (sample in held and held[sample].misfit))
    grid = st.grid(2 if subject.result.kind == "text" else 3, border=True)
    start = page_offset(len(ordered), _PAGE, key=f"known-{subject.result.id}-{subject.writer}")
    for sample in ordered[start : start + _PAGE]:
        used = sample in subject.references
        with grid.container(gap="xsmall"):
            colour = palette.KNOWN_ON_ANY if used else palette.POPULATION
            st.image(thumbnail(subject.known[sample].sample, colour, height=70), width="stretch")
            st.markdown(plain(title_of(subject.exhibits[sample])))
            _decision(item, sample, held.get(sample), editable)


def _decision(item: CaseItem, sample: int, held: HeldOut | None, editable: bool) -> None:
    undecided = replace(
        item,
        excluded_references=tuple(e for e in item.excluded_references if e.target != sample),
        accepted_references=tuple(s for s in item.accepted_references if s != sample),
    )
    exclusion = next((e for e in item.excluded_references if e.target == sample), None)
    if exclusion:
        st.caption(plain(f"Excluded: {exclusion.reason}"))
    elif sample in item.accepted_references:
        st.caption("Accepted as this writer's.")
    elif held and held.misfit:
        st.caption(f":yellow-badge[Outlier] {plain(held.reason)}", help=explain("outlier"))
    elif held:
        st.caption(plain(held.reason))
    if not editable or (exclusion and exclusion.by_period):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if undecided != item:
            if st.button("Undo", key=f"undo-{sample}", type="tertiary"):
                save_item(item, undecided)
            return
        if held and held.misfit and st.button("Accept", key=f"accept-{sample}"):
            save_item(item, replace(item, accepted_references=(*item.accepted_references, sample)))
        popover = st.popover("Exclude", type="tertiary")
        with popover, st.form(f"exclude-{sample}", border=False), plain_errors():
            why = st.text_input("Reason, which the report states", key=f"reason-{sample}")
            if st.form_submit_button("Exclude", key=f"excluding-{sample}"):
                exclusions = (*item.excluded_references, Exclusion(sample, why.strip()))
                save_item(item, replace(item, excluded_references=exclusions))
