"""One writer's known samples, how well they agree, and corrections to them."""

import streamlit as st

from core.casework import gallery
from core.errors import InkTraceError
from dashboard import state
from dashboard.components.gallery.cards import load_card_style
from dashboard.components.gallery.erasing import say_if_unfinished
from dashboard.components.gallery.manage import manage
from dashboard.components.gallery.refiling import several
from dashboard.components.gallery.sample import opened, sample_page
from dashboard.components.gallery.writer import heading, writing
from dashboard.components.notices import empty_state
from dashboard.components.tabs import lazy_tabs

workspace = state.workspace()
try:
    writer = gallery.writer(workspace, state.place().writer or "")
except InkTraceError:
    st.title("Writer")
    advice = "They may have been merged or erased. Choose a writer in the gallery."
    with empty_state("No such writer", advice, ":material/person_off:"):
        state.link("gallery", "Open the gallery", ":material/groups:", writer=None)
    st.stop()

load_card_style()
heading(writer)
say_if_unfinished()
records = gallery.samples_of(workspace, writer.code)
if seen := opened(records):
    sample_page(writer, seen)
else:
    views = {
        "Samples": lambda: writing(writer, records),
        "Move or correct": lambda: several(writer, records),
        "Manage": lambda: manage(writer),
    }
    lazy_tabs(views, key=f"writer-tab-{writer.code}")
