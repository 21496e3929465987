"""Scans and photographs of paper: attaching, cropping and describing them."""

from dataclasses import dataclass, replace

import streamlit as st

from core.casework import charts
from core.casework.charts import exhibits, paper
from core.charts import editing, scans
from core.charts.svg import Box
from core.errors import InputError
from core.records import CaseItem, Cell, Chart, Scan
from dashboard import state
from dashboard.components.charts.gathering import cells_of
from dashboard.components.charts.showing import draw, open_chart
from dashboard.components.current import Current
from dashboard.components.fields import RecordForm
from dashboard.components.notices import plain_errors
from dashboard.text import plain

_ROLES = {False: "Known writing", True: "Questioned writing"}


@dataclass(frozen=True)
class _Resolution:
    dpi: str
    """As it is typed."""


def show(now: Current, item: CaseItem) -> None:
    held = {scan.id: scan for scan in paper.scans_of(state.workspace(), now.case.id)}
    row = st.container(horizontal=True, vertical_alignment="center")
    if now.editable:
        key = state.widget_key("attaching")
        with row.popover("Attach", icon=":material/upload:", key=key) if held else st.container():
            _attach(now)
    if not held:
        st.caption("A scan is shown beside recordings, in this case only. It is never scored.")
        return
    titles = {number: f"{scan.label} · {scan.file_name}" for number, scan in held.items()}
    key, last = f"scan-{list(held)}", len(held) - 1
    scan = held[
        row.selectbox(
            "Scan", titles, last, titles.__getitem__, key=key, label_visibility="collapsed"
        )
    ]
    stage, side = st.columns([3, 1.05])
    with stage, plain_errors():
        _crop(now, scan)
    with side, plain_errors():
        _describe(now, scan)
    if now.editable:
        with plain_errors(), row:
            _actions(now, item, scan)


def _attach(now: Current) -> None:
    files = st.file_uploader(
        "Scans or photographs",
        ["png", "jpg", "jpeg", "tif", "tiff"],
        accept_multiple_files=True,
        key=state.widget_key("scans"),
        max_upload_size=scans.MOST_BYTES >> 20,
    )
    refusals = []
    for file in files or ():
        try:
            paper.attach_scan(state.workspace(), now.case.id, file.name, file.getvalue())
        except InputError as refusal:
            refusals.append(str(refusal))
    if files:
        state.remember("scan-refusals", refusals)
        state.reset_widget("scans")
        if not refusals:
            state.reset_widget("attaching")
        st.rerun()
    for reason in state.recall("scan-refusals", []):
        st.error(plain(reason), icon=":material/error:")


def _crop(now: Current, scan: Scan) -> None:
    alone = Chart(
        id=0, case=scan.case, title="", cells=(Cell(id=1, label=scan.label, scan=scan.id),)
    )
    tools = ("crop",) if now.editable else ()
    for request in draw(now.case, alone).board(f"scan-{scan.id}-{scan.crop}", tools=tools):
        crop = scans.crop_within(scan, Box(*request["box"]))
        paper.amend_scan(state.workspace(), scan, replace(scan, crop=crop))
        st.rerun()


def _describe(now: Current, scan: Scan) -> None:
    workspace, closed = state.workspace(), not now.editable

    def load() -> Scan:
        return paper.get_scan(workspace, scan.id)

    def state_resolution(_: _Resolution, typed: _Resolution) -> None:
        try:
            dpi = float(typed.dpi.lower().removesuffix("dpi")) if typed.dpi else None
        except ValueError:
            raise InputError("Give the resolution as a number, such as 600.") from None
        stored = load()
        paper.amend_scan(workspace, stored, replace(stored, dpi=dpi))

    title = f"Scan {scan.label}"
    form = RecordForm(
        f"scan-{scan.id}",
        title,
        load,
        lambda *both: paper.amend_scan(workspace, *both),
        disabled=closed,
    )
    form.text("description", "Description", placeholder="Such as: passport, 2019", max_chars=200)
    form.choice("questioned", "It is", _ROLES)
    RecordForm(
        f"resolution-{scan.id}",
        title,
        lambda: _Resolution(f"{dpi:g}" if (dpi := load().dpi) else ""),
        state_resolution,
        disabled=closed,
    ).text("dpi", "Resolution (dots an inch)")
    claimed = state.memo(
        "claimed-dpi", scan.sha256, lambda: scans.claimed_dpi(paper.scan_file(workspace, scan.id))
    )
    said = (
        f"The file says {claimed:g}. Trust that if it comes from a scanner, but not if it comes "
        "from a camera. "
        if claimed
        else ""
    )
    st.caption(said + "Until you state it, the scan cannot be drawn to scale." * (not scan.dpi))
    st.caption(f"{scan.width:,} by {scan.height:,} pixels. SHA-256:")
    st.code(scan.sha256, None, wrap_lines=True)


def _actions(now: Current, item: CaseItem, scan: Scan) -> None:
    workspace = state.workspace()
    if st.button("Put it in a chart", key="chart-scan", type="primary"):
        if scan.questioned:
            beside = exhibits.known(
                workspace, now.case, exhibits.writers_involved(workspace, now.case)[:1]
            )
            beside = [each for each in beside if item.kind in (each.kind, None)][:11]
        else:
            beside = exhibits.parts_of(item)
        cells = [*cells_of(beside), Cell(id=0, label=scan.label, scan=scan.id)]
        draft = editing.with_cells(Chart(id=0, case=scan.case, title="", cells=()), cells)
        open_chart(charts.keep_chart(workspace, draft).id)
    if scan.crop and st.button("Undo the crop", key="uncrop"):
        paper.amend_scan(workspace, scan, replace(scan, crop=None))
        st.rerun()
    with st.popover("Remove", key=f"remove-scan-{scan.id}"), plain_errors():
        st.markdown("Erase this scan from the case? The log keeps its hash.")
        if st.button("Erase the scan", key="erase-scan", type="primary"):
            paper.remove_scan(workspace, scan.id)
            st.rerun()
