"""Each copy that the sweep found, laid over the recording that it repeats."""

import streamlit as st

from core.casework import gallery
from core.charts.panel import Panel
from core.grouping.findings import COPIES, NamedKnown, repeats
from core.grouping.result import CopiedPair
from core.plurals import counted
from dashboard import state
from dashboard.components.groups.shown import ShownGrouping, draw_overlay
from dashboard.components.paging import page_offset
from dashboard.text import plain

PAGE_SIZE = 6


def show(shown: ShownGrouping) -> None:
    findings = shown.findings
    of_known = [(known, member) for known in findings.known for member in known.finding.copies]
    pairs: list[tuple[NamedKnown, int] | CopiedPair] = [*of_known, *findings.grouping.copies]
    searched = f" and {counted(shown.frozen.known_searched, 'known sample')}"
    if not pairs:
        searched *= bool(shown.frozen.known_searched) and not shown.now.case.withheld
        st.markdown(f"No copy was found among the items{searched}.")
        st.caption(
            "A heavily edited copy can be missed, and so can one whose original is not here."
        )
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(COPIES, width="stretch")
        offset = page_offset(len(pairs), PAGE_SIZE, key=shown.key("copies-page"))
    for pair in pairs[offset : offset + PAGE_SIZE]:
        with st.container(border=True):
            if isinstance(pair, CopiedPair):
                st.markdown(plain(findings.copy_sentence(pair)))
                draw_overlay(shown.panels([pair.earlier, pair.later]))
            else:
                _copy_of_known(shown, *pair)


def _copy_of_known(shown: ShownGrouping, known: NamedKnown, member: int) -> None:
    changes = known.finding.copies[member]
    st.markdown(plain(repeats(shown.findings.labels[member], known.title, changes)))
    (sample,) = gallery.load_samples(state.workspace(), [known.sample])
    draw_overlay([Panel("Known", sample, caption=known.file_name), *shown.panels([member])])
