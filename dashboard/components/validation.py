"""The sections of the Validation page."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core.casework.studies.validation import Validation
from core.evaluation.leaks import LeakCheck
from core.evaluation.metrics import percent
from core.evaluation.verification import OTHERS, Verification
from core.plurals import counted
from dashboard.figures import explanation
from dashboard.figures import validation as figures
from dashboard.figures.style import show
from dashboard.glossary import explain
from dashboard.text import plain

_VERDICT_ICONS = {
    "leak": ":orange[:material/warning:]",
    "caution": ":orange[:material/error:]",
    "clear": ":green[:material/check_circle:]",
    "unknown": ":gray[:material/help:]",
}


def headline(result: Validation) -> None:
    with st.container(horizontal=True):
        if result.ranks:
            first = result.ranks[0]
            meaning = f"{first.found} searches among {counted(result.writers_searched, 'writer')}."
            value, interval = percent(first.share.value), first.share.interval(percent)
            _figure("True writer first", value, interval, meaning)
        for found in result.verifications:
            against = OTHERS[found.curve.alternative].lower().removesuffix(" writers")
            error = found.equal_error_rate
            value, interval = percent(error.value), error.interval(percent)
            _figure(f"EER, {against}", value, interval, explain("equal error rate"))
            if found.ratios:
                cost = found.ratios.cllr
                value, interval = f"{cost.value:.3f}", cost.interval("{:.3f}".format)
                _figure(f"Cllr, {against}", value, interval, explain("Cllr"))


def _figure(label: str, value: str, interval: str, meaning: str) -> None:
    with st.container(border=True, gap=None):
        st.metric(label, value, help=f"{meaning} The interval comes from resampling writers.")
        st.caption(f"95% interval: {interval}")


def leaks(checks: tuple[LeakCheck, ...]) -> None:
    with st.container(border=True, gap="xsmall"):
        st.markdown(
            "**Leak check**",
            help="These checks ask whether something other than handwriting, such as the "
            "device, identifies the gallery's writers.",
        )
        for check in checks:
            st.markdown(f"{_VERDICT_ICONS[check.verdict]} {plain(check.message)}")


def verification(found: Verification) -> None:
    curve, alternative = found.curve, found.curve.alternative
    others = OTHERS[alternative]
    st.caption(
        f"{counted(curve.genuine_trials, 'genuine comparison')}, and {curve.other_trials:,} with "
        f"{others.lower()}, which concern {counted(curve.writers, 'writer')}."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        _chart("ROC curve", explain("ROC curve"), figures.roc(found), alternative)
        meaning = "Where the two kinds of comparison overlap, no threshold avoids errors."
        _chart("Scores", meaning, figures.scores(found), alternative)
    with right:
        _chart("DET curve", explain("DET curve"), figures.det(found), alternative)
        if found.ratios:
            meaning = (
                "The share of comparisons that got each ratio or a higher one. Ratios mislead "
                "where the genuine curve falls left of 1, or the other reaches right of it."
            )
            tippett = figures.tippett(found.ratios.tippett, alternative)
            _chart("Tippett plot", meaning, tippett, alternative)
        else:
            st.info(
                "Every ratio was withheld, so there is no Tippett plot or Cllr. Text needs a "
                "population of at least 20 other writers: add some on the Enrol page."
            )
    st.subheader("The counts behind the rates", anchor=False)
    st.table(
        pd.DataFrame(
            {
                "Threshold chosen for": point.label,
                "Score": f"{point.threshold:.2f}",
                f"{others} accepted": str(point.false_accept),
                "Genuine rejected": str(point.false_reject),
            }
            for point in found.operating_points
        ),
        hide_index=True,
        border="horizontal",
    )
    if found.ratios:
        counts = found.ratios.counts(alternative)
        table = {"Misleading ratios": list(counts), "Comparisons": list(map(str, counts.values()))}
        st.table(pd.DataFrame(table), hide_index=True, border="horizontal")
        st.caption(
            f"Cllr is {found.ratios.cllr.value:.3f}. A perfect calibration of the same ratios "
            f"would reach {found.ratios.cllr_min:.3f}; the difference comes from the bounds and "
            "from errors of calibration."
        )


def search(result: Validation, names: dict[str, str]) -> None:
    meaning = (
        f"How often a search among {counted(result.writers_searched, 'writer')} puts the true "
        "writer on a list of each length. The true writer is always in the gallery here."
    )
    _chart("Rank curve", meaning, figures.ranks(result.ranks), "search")
    st.subheader("Writers most often confused", anchor=False)
    if not result.confusions:
        st.markdown("No sample was taken for another writer's.")
        return
    st.caption(
        "A pair that errs often may be one person enrolled twice, or hold a misfiled sample. "
        "“Accepted” counts the scores above the threshold at which both errors are equally "
        "common."
    )
    rows = [
        {
            "Writer": names[pair.writer],
            "Taken for": names[pair.taken_for],
            "The other ranked first": str(pair.ranked_first),
            "Accepted as the other": str(pair.accepted),
        }
        for pair in result.confusions
    ]
    st.dataframe(rows, hide_index=True, height="content")


def importance(result: Validation) -> None:
    meaning = f"The mean size of each cause's SHAP value over the gallery. {explain('SHAP values')}"
    st.subheader("What drives the score", anchor=False, help=meaning)
    show(explanation.importance(result.importance), height=400)


def _chart(title: str, meaning: str, figure: go.Figure, section: str) -> None:
    st.subheader(title, anchor=False, help=meaning)
    show(figure, key=f"{section} {title}")
