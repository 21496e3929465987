"""Browse the known writers: as cards, on a map, and by the models fitted on them."""

from functools import partial

import streamlit as st

from core.casework import gallery
from dashboard import state
from dashboard.components.demo import offer_demo
from dashboard.components.gallery.cards import browse, load_card_style
from dashboard.components.gallery.erasing import say_if_unfinished
from dashboard.components.gallery.models import models
from dashboard.components.gallery.population import population_map
from dashboard.components.gallery.populations import populations
from dashboard.components.gallery.sample import open_sample
from dashboard.components.notices import empty_state
from dashboard.components.tabs import lazy_tabs

st.title("Gallery")
say_if_unfinished()
workspace = state.workspace()
if not gallery.list_writers(workspace, limit=0)[1]:
    with empty_state(
        "No known writing yet",
        "The gallery holds the writers whom questioned writing is compared with. Enrol their "
        "files, or take samples on the pad.",
        ":material/groups:",
    ):
        state.link("enrol", "Enrol files", ":material/person_add:")
        state.link("capture", "Capture on the pad", ":material/stylus:")
        offer_demo()
    st.stop()

open_sample(None)
load_card_style()
kinds = gallery.kinds(workspace)
parts = {"Writers": browse} | ({"Map": population_map, "Models": models} if kinds else {})
if "text" in kinds:
    parts["Text populations"] = populations
lazy_tabs({title: partial(draw, kinds) for title, draw in parts.items()}, key="gallery-tab")
