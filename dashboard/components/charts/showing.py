"""What every tab of Charts does with a chart: draw it, restyle it, export it and open it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NoReturn

import streamlit as st

from core.casework import cases
from core.casework.charts import exhibits, paper
from core.charts.composition import ChartContents, sheet_of
from core.charts.curves import PROFILES
from core.charts.export import fits_a_picture
from core.charts.sheet import Sheet
from core.records import Case, Chart, Look
from dashboard import state
from dashboard.components.charts.board import Request, payload, show_board
from dashboard.components.exports import offer_exports

TABS = "charts-tab"

_SCALES = {"shared": "One scale", "true": "True size", "fitted": "Each fitted"}
_COLOURS = {"ink": "Ink", "speed": "Speed", "pressure": "Pressure", "time": "Time"}


@dataclass(frozen=True, eq=False)
class Shown:
    """A chart as it is drawn now."""

    chart: Chart
    contents: ChartContents
    sheet: Sheet
    drawn: dict[str, Any]

    def board(self, view: str, **options: Any) -> Iterator[Request]:
        """Show it, and yield what the examiner did to it."""
        for request in show_board(self.drawn, view, **options):
            if request["view"] == view:
                yield request
            else:
                state.flash(
                    "The chart changed while you were working, so your last step was not "
                    "kept. Do it again."
                )

    def offer_exports(self) -> None:
        with st.popover("Export", icon=":material/download:", key="export"):
            fits = fits_a_picture(self.drawn["width"], self.drawn["height"])
            offer_exports(self.sheet, key="export", fits_a_picture=fits)


def draw(case: Case, chart: Chart) -> Shown:
    """It is drawn anew only when it, or anything that it shows, has changed."""
    workspace = state.workspace()
    held = exhibits.shown_in(workspace, case, [chart])
    scans = paper.scans_of(workspace, case.id)
    names = cases.writer_names(workspace, case, {each.writer for each in held if each.writer})

    def compute() -> Shown:
        contents = exhibits.loaded(workspace, case, held, scans, names)
        sheet = sheet_of(chart, contents)
        return Shown(chart, contents, sheet, payload(sheet))

    return state.memo(
        "shown-chart", (chart, *held, *scans, *names.items(), case.reference), compute
    )


def restyled(chart: Chart, *, key: str) -> Chart:
    """The controls of a chart's look, and the chart as they are set."""
    look = chart.look
    kept: dict[str, Any] = {"persist_state": "session", "label_visibility": "collapsed"}
    colour_by = st.segmented_control(
        "Colour by",
        _COLOURS,
        default=look.colour_by,
        required=True,
        format_func=_COLOURS.__getitem__,
        key=f"{key}-colour",
        **kept,
    )
    with st.popover("Show", key="show"):
        scale: Any = st.radio(
            "Scale",
            _SCALES,
            list(_SCALES).index(look.scale),
            _SCALES.__getitem__,
            key=f"{key}-scale",
            horizontal=True,
            **kept,
        )
        labels = {"dots": "Recorded points as dots", "air": "The path in the air"}
        if any(cell.stretch for cell in chart.cells):
            labels["in_place"] = "Details within their whole samples"
        switches = {
            name: st.toggle(
                label, getattr(look, name), key=f"{key}-{name}", persist_state="session"
            )
            for name, label in labels.items()
        }
        profiles = st.pills(
            "Profiles in real time",
            PROFILES,
            selection_mode="multi",
            default=chart.profiles,
            format_func=PROFILES.__getitem__,
            key=f"{key}-profiles",
            persist_state="session",
        )
    return replace(
        chart,
        look=Look(scale=scale, colour_by=colour_by, **switches),
        profiles=tuple(name for name in PROFILES if name in profiles),
    )


def open_chart(chart: int | None) -> NoReturn:
    """Go to a kept chart, or with None to the sheet."""
    state.move(chart=chart)
    state.reset_widget(TABS)
    st.rerun()
