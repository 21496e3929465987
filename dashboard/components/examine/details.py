"""What the examiner says about an item, and pooling several as one."""

from functools import partial

import streamlit as st

from core.casework.cases import items
from core.charts import palette
from core.evidence.kinds import is_running_text
from core.ink.sample import Sample
from core.plurals import counted, listed
from core.records import CaseItem
from dashboard import state
from dashboard.components.current import Current, item_title
from dashboard.components.details import saved_details
from dashboard.components.examine import rereading
from dashboard.components.fields import RecordForm
from dashboard.components.notices import plain_errors
from dashboard.figures.ink import thumbnail
from dashboard.glossary import explain
from dashboard.text import plain

_POOLED_BY_DEFAULT = 8


def show(now: Current, item: CaseItem, index: int, sample: Sample) -> None:
    stated, handling = st.columns([3, 2], gap="large")
    with stated, plain_errors():
        _statement(item, index, editable=now.editable)
    with handling, plain_errors():
        part = item.parts[index]
        st.markdown(f"**{plain(part.file_name)}** · {plain(sample.format)}")
        st.caption(f"SHA-256 {part.sha256}")
        st.image(thumbnail(sample, palette.QUESTIONED, width=320))
        if item.kind == "signature" and is_running_text(sample):
            st.warning("This looks like a line of text. If it is one, set its kind to Text.")
        if now.editable:
            rereading.offer(item, index, sample)
            _grouping(now, item)


def _statement(item: CaseItem, index: int, *, editable: bool) -> None:
    workspace = state.workspace()
    form = RecordForm(
        f"item-{item.id}",
        f"Item {item.label}",
        partial(items.get_item, workspace, item.id),
        partial(items.amend_item, workspace),
        disabled=not editable,
    )
    form.choice(
        "kind",
        "Kind",
        {None: "Not stated", "signature": "Signature", "text": "Text"},
        st.radio,
        horizontal=True,
        help="Needed only when the gallery holds both.",
    )
    saved_details(form, "parts", index, "details")
    form.status()


def _grouping(now: Current, item: CaseItem) -> None:
    with st.container(horizontal=True):
        if len(item.parts) > 1 and st.button("Split into separate items", key="split"):
            first, *_ = items.regroup(state.workspace(), [item.id], pooled=False)
            state.go("examine", item=first.id)
        with st.popover(
            f"Remove {item.label}",
            key=f"remove-{item.id}",
            icon=":material/delete:",
            type="tertiary",
        ):
            _remove(item)


def _remove(item: CaseItem) -> None:
    marks = {
        "note": sum(len(part.pins) for part in item.parts),
        "selection": sum(bool(part.selected) for part in item.parts),
        "excluded stroke": sum(len(part.excluded_strokes) for part in item.parts),
    }
    lost = listed(["its details", *(counted(n, mark) for mark, n in marks.items() if n)])
    st.markdown(
        f"{item.label} leaves the case, with {lost}. **This cannot be undone.** Its original file "
        "stays stored, and the log records the removal.",
        width=360,
    )
    with plain_errors():
        if st.button(f"Remove {item.label} for good", key="remove", type="primary"):
            items.remove_item(state.workspace(), item.id)
            state.go("examine", item=None)


def offer_pooling(now: Current) -> None:
    titles = {item.id: item_title(item) for item in now.items}
    st.caption(
        "Items by one author can be pooled: more ink gives a surer result.", help=explain("pooling")
    )
    # In a heap, one careless click must not pool everything.
    chosen = st.multiselect(
        "Items by one author",
        titles,
        list(titles) if len(titles) <= _POOLED_BY_DEFAULT else [],
        titles.__getitem__,
        key=f"pool-{hash(tuple(titles))}",
    )
    if st.button("Pool as one item", key="pool", type="primary", disabled=len(chosen) < 2):
        with plain_errors():
            (pool,) = items.regroup(state.workspace(), chosen, pooled=True)
            state.go("examine", item=pool.id)
