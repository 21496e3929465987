"""Saving a sheet or a chart as a file."""

import re
from dataclasses import replace
from functools import partial

import streamlit as st

from core.charts import export
from core.charts.sheet import Sheet

_FORMATS = {
    "svg": ("SVG", "Lines and text that stay sharp, and can be edited."),
    "png": ("PNG", f"A picture of {export.DPI} dots an inch."),
    "pdf": ("PDF", "Pages to print."),
    "gif": ("Replay as GIF", "An animated picture of all the pens writing together."),
}


def offer_exports(sheet: Sheet, *, key: str, fits_a_picture: bool = True) -> None:
    """A file is made only when its button is pressed."""
    offers_true_size = any(panel.unit == "mm" for panel in sheet.panels)
    if (
        offers_true_size
        and sheet.look.scale != "true"
        and st.toggle("At true size", key=f"{key}-true")
    ):
        sheet = replace(sheet, look=replace(sheet.look, scale="true"))
    name = re.sub(r"\W+", "-", sheet.title or sheet.panels[0].label).strip("-")[:60] or "writing"
    with st.container(horizontal=True):
        for suffix, (label, meaning) in _FORMATS.items():
            if suffix != "gif" or any(panel.sample for panel in sheet.panels):
                refused = suffix in ("png", "gif") and not fits_a_picture
                st.download_button(
                    label,
                    partial(export.saved, sheet, suffix),
                    f"{name}.{suffix}",
                    export.MEDIA_TYPES[suffix],
                    key=f"{key}-{suffix}",
                    help=export.TOO_LARGE if refused else meaning,
                    disabled=refused,
                    on_click="ignore",
                )
    st.caption("Print at 100%, not fitted to the page, for the stated scale to hold.")


@st.dialog("Export this view")
def export_dialog(sheet: Sheet) -> None:
    offer_exports(sheet, key="view-export")
