"""One version of a report: shown page by page, downloaded, issued and exported."""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from core.casework import reports
from core.casework.reports import bundle, exports, readiness
from core.casework.workspace import Workspace
from core.records import Case, IssuedReport
from core.report.content import Snapshot
from core.report.topics import topic_title
from core.report.typeset import page_count, page_pictures
from core.report.wording import minute
from dashboard import state, warm_up
from dashboard.components.fields import refuse_unsaved
from dashboard.components.notices import plain_errors
from dashboard.components.paging import page_offset
from dashboard.text import plain

PAGES_AT_ONCE = 16
OPINIONS_LISTED = 10


@dataclass(frozen=True)
class Edition:
    taken: Snapshot
    pdf: bytes


def latest(case: Case) -> Edition:
    """The version in force, or else a draft, which is set again only when its content changes."""
    workspace = state.workspace()
    if issued := reports.in_force(workspace, case.id):
        return _stored(workspace, issued)
    with st.spinner("Setting the report"):
        warm_up.wait()
        taken = reports.snapshot(workspace, case.id)
        # Other people's work moves the log's head on, which is no reason to set it again.
        content = repr(replace(taken, log_entries=0, log_head=""))
        return state.memo(
            "draft", content, lambda: Edition(taken, reports.pdf_of(workspace, taken))
        )


def _stored(workspace: Workspace, issued: IssuedReport) -> Edition:
    return Edition(reports.snapshot_of(issued), reports.stored_pdf(workspace, issued))


def download(edition: Edition, label: str, *, key: str, primary: bool = False) -> None:
    st.download_button(
        label,
        edition.pdf,
        f"{reports.file_stem(edition.taken)}.pdf",
        "application/pdf",
        key=key,
        on_click="ignore",
        type="primary" if primary else "tertiary",
        icon=":material/download:",
    )


def preview(edition: Edition) -> None:
    pages = range(1, page_count(edition.pdf) + 1)
    sheets = st.container()
    offset = page_offset(len(pages), PAGES_AT_ONCE, key=f"report-page-{edition.taken.case.id}")
    shown = pages[offset : offset + PAGES_AT_ONCE]
    if shown != pages:
        st.caption(f"Pages {shown[0]} to {shown[-1]} of {len(pages)}")
    with sheets:
        # The first page is drawn alone, so that it can be read while the others follow.
        for name, numbers in (("first", shown[:1]), ("rest", shown[1:])):
            draw = partial(page_pictures, edition.pdf, numbers)
            for picture in state.memo(f"preview-{name}", (edition.pdf, numbers), draw):
                st.image(picture, width="stretch", output_format="PNG")


def offer_exports(edition: Edition) -> None:
    """Each file is made when its button is pressed, on a thread that cannot reach `state`."""
    workspace, taken = state.workspace(), edition.taken
    stem = reports.file_stem(taken)

    def table(name: str, ending: str) -> bytes:
        report = reports.assemble(workspace, taken)
        made = exports.rankings(report) if name == "rankings" else exports.measurements(report)
        return made.as_csv() if ending == "csv" else made.as_json()

    with st.popover("Export", icon=":material/ios_share:"):
        for name in ("rankings", "measurements"):
            row = st.container(horizontal=True, vertical_alignment="center")
            row.markdown(name.capitalize(), width="stretch")
            for ending, mime in (("csv", "text/csv"), ("json", "application/json")):
                row.download_button(
                    ending.upper(),
                    partial(table, name, ending),
                    f"{stem}-{name}.{ending}",
                    mime,
                    key=f"export-{name}-{ending}",
                    on_click="ignore",
                )
        st.download_button(
            "Case bundle",
            partial(bundle.export, workspace, taken.case.id),
            f"{stem}-bundle.zip",
            "application/zip",
            key="export-bundle",
            on_click="ignore",
            icon=":material/folder_zip:",
            width="stretch",
        )
        st.caption(
            "One ZIP from which another expert can recompute the results. Uninvolved writers "
            "appear under codes, and their writing stays out. The export is logged.",
            width=300,
        )


def offer_docx(edition: Edition) -> None:
    st.download_button(
        "Word",
        partial(reports.docx_of, state.workspace(), edition.taken),
        f"{reports.file_stem(edition.taken)}.docx",
        "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        key="download-docx",
        on_click="ignore",
        icon=":material/edit_document:",
        help="The same report as a file that you can edit.",
    )


def offer_issue(case: Case, edition: Edition) -> None:
    corrects = edition.taken.version > 1 or edition.taken.issued_by
    label = "Issue a correction" if corrects else "Issue"
    if st.button(label, key="issue", icon=":material/approval:", disabled=case.status == "closed"):
        _confirm_issue(reports.snapshot(state.workspace(), case.id), edition.taken.issued_by != "")


@st.dialog("Issue the report", width="medium")
def _confirm_issue(taken: Snapshot, unchanged: bool) -> None:
    st.markdown(
        f"Version {taken.version} will be stored without the draft mark. It can never be changed, "
        "only replaced by a further version."
    )
    # What will be issued, which may be newer than the page that was on the screen.
    labels = {item.id: item.label for item in taken.items}
    given = [o for o in taken.case.opinions if o.level][:OPINIONS_LISTED]
    for opinion in given:
        title = topic_title(opinion.topic, labels, taken.names)
        st.markdown(f"{plain(title)}: **{plain(opinion.level)}**")
    concerns = [f"The case has not changed since version {taken.version - 1}."] * unchanged
    concerns += readiness.loose_ends(state.workspace(), taken)
    with st.container(gap="xsmall"):
        for concern in concerns:
            st.markdown(f":orange[:material/warning:] {plain(concern)}")
    reason = ""
    if taken.version > 1:
        reason = st.text_area(f"Why it replaces version {taken.version - 1}", key="correction")
    with plain_errors():
        refuse_unsaved()
        if st.button(f"Issue version {taken.version}", key="confirm-issue", type="primary"):
            reports.issue(state.workspace(), taken, reason)
            state.flash(f"Version {taken.version} is issued.")
            st.rerun()


def versions(issued: list[IssuedReport]) -> None:
    workspace = state.workspace()
    for version in reversed(issued):
        stored = _stored(workspace, version)
        with st.container(gap=None):
            download(stored, f"Version {version.version}", key=f"version-{version.version}")
            about = f"{minute(version.issued_at)}, by {version.issued_by}."
            st.caption(
                plain(f"{about} {stored.taken.correction}"), help=f"SHA-256 {version.sha256}"
            )
