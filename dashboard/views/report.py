"""The case's report, with the examiner's opinion, its review and its issue."""

from dataclasses import replace

import streamlit as st

from core.casework import reports
from dashboard import state
from dashboard.components.current import Current, current, heading
from dashboard.components.demo import offer_demo
from dashboard.components.notices import empty_state
from dashboard.components.report import edition, opinion


def blind(now: Current) -> None:
    left, right = st.columns([3, 2], gap="large")
    advice = (
        "The report holds names and scores. Record an opinion on each compared item, then reveal "
        "them. Your opinions are frozen as they stand at that moment."
    )
    with left, empty_state("This case is blind", advice, ":material/visibility_off:"):
        opinion.offer_reveal(now.case)
    with right:
        opinion.record_all(now)


def status(shown: edition.Edition) -> None:
    taken = shown.taken
    with st.container(horizontal=True, vertical_alignment="center"):
        if taken.issued_by:
            st.markdown(f":green-badge[Issued, version {taken.version}]", width="stretch")
        else:
            since = f" The case has changed since version {taken.version - 1}."
            st.markdown(":orange-badge[Draft]" + since * (taken.version > 1), width="stretch")
        if not taken.examinations:
            state.link("compare", "Nothing is compared yet", ":material/compare_arrows:")
        elif taken.older_than_item or taken.older_than_gallery or taken.refiled:
            state.link("compare", "A result could be run again", ":material/history:")
        state.link("cases", "Question and particulars", ":material/edit_note:")


def report(now: Current) -> None:
    case, row = now.case, heading("Report", replace(now, item=None))
    if case.withheld:
        blind(now)
        return
    left, right = st.columns([3, 1.55], gap="large")
    # The fields come first, so that typing never waits for the report to be set.
    with right:
        st.subheader("Your opinions", anchor=False)
        opinion.record_all(now)
        st.subheader("Review", anchor=False)
        opinion.review(case)
        if issued := reports.versions(state.workspace(), case.id):
            st.subheader("Issued versions", anchor=False)
            edition.versions(issued)
    with left:
        shown = edition.latest(case)
    with row:
        edition.offer_exports(shown)
        edition.offer_issue(case, shown)
        edition.offer_docx(shown)
        edition.download(shown, "Download PDF", key="download-pdf", primary=True)
    with left:
        status(shown)
        edition.preview(shown)


now = current()
if now and now.items:
    report(now)
else:
    st.title("Report")
    advice = "Add questioned writing and compare it. Its report is then ready here at once."
    with empty_state("Nothing to report yet", advice, ":material/description:"):
        state.link("examine", "Add questioned writing", ":material/upload:")
        state.link("cases", "Open a case", ":material/folder_open:")
        offer_demo()
