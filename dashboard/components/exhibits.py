"""A case's items as cards with thumbnails, and the notice that some are identical files."""

from collections.abc import Mapping, Sequence

import streamlit as st

from core.casework import gallery
from core.casework.cases import items
from core.charts import palette
from core.plurals import counted
from core.records import CaseItem
from dashboard import state
from dashboard.components.current import Current
from dashboard.components.gallery.cards import load_card_style
from dashboard.components.paging import page_offset
from dashboard.figures.ink import thumbnail
from dashboard.text import plain

PAGE_SIZE = 24


def tabs_key(now: Current) -> str:
    """Of Examine's tabs. Adding or pooling files changes it, which leads back to the writing."""
    return f"examine-tab-{len(now.items)}"


def tell_of_identical(now: Current) -> None:
    """Say which of the case's items are the same file, byte for byte."""
    if notice := items.identical_notice(state.workspace(), now.items):
        st.warning(notice, icon=":material/content_copy:")


def browse(now: Current) -> None:
    """All the case's items, a page at a time, with a search."""
    bar = st.container(horizontal=True, vertical_alignment="center")
    search = bar.text_input(
        "Search items",
        key=f"item-search-{now.case.id}",
        type="search",
        live=True,
        placeholder="Search by label, file name, date, device or hash",
        label_visibility="collapsed",
        persist_state="session",
    )
    found = [item for item in now.items if _matches(item, search)]
    with bar:
        st.caption(counted(len(found), "item"), width="content")
        state.link("groups", "Find copies and groups", ":material/hub:")
        offset = page_offset(len(found), PAGE_SIZE, key=f"item-page-{now.case.id}-{search}")
    notes = {
        item.id: f"Identical to {(first if item is not first else others[0]).label}"
        for first, *others in items.identical_items(state.workspace(), now.items)
        for item in (first, *others)
    }
    _cards(now, found[offset : offset + PAGE_SIZE], notes)


def _matches(item: CaseItem, search: str) -> bool:
    stated = (v for part in item.parts for v in (part.file_name, *vars(part.details).values()))
    text = "\n".join([item.label, *map(str, stated)]).casefold()
    return all(
        word in text or (len(word) > 5 and any(p.sha256.startswith(word) for p in item.parts))
        for word in search.casefold().split()
    )


def _cards(now: Current, shown: Sequence[CaseItem], notes: Mapping[int, str]) -> None:
    """A card for each item, with its note by item id. A click opens the item on Examine."""
    load_card_style()
    covers = gallery.load_samples(state.workspace(), [item.parts[0].sample for item in shown])
    with st.grid(6, min_column_width=170):
        for item, cover in zip(shown, covers, strict=True):
            with st.container(key=f"card-all-{item.id}", gap=None):
                picture = thumbnail(cover, palette.QUESTIONED, height=80)
                st.image(picture, width="stretch", alt="Questioned writing")
                if st.button(f"**{item.label}**", key=f"open-all-{item.id}", type="tertiary"):
                    state.forget(tabs_key(now))
                    state.go("examine", item=item.id)
                more = f" and {len(item.parts) - 1} more" * (len(item.parts) > 1)
                st.caption(plain(item.parts[0].file_name + more), wrap=False)
                if item.id in notes:
                    st.caption(f":orange[{plain(notes[item.id])}]")
