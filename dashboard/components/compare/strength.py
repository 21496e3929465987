"""The likelihood ratio in full, and the error rates behind the score."""

import streamlit as st

from core.evaluation.metrics import percent
from core.evidence import scale
from core.records import Examination
from core.report import wording
from core.results import Ratio, RocCurve
from dashboard.components.compare.subject import Subject
from dashboard.figures.roc import marked_roc
from dashboard.figures.style import show as show_figure
from dashboard.glossary import explain
from dashboard.text import plain


def show(subject: Subject) -> None:
    result = subject.result
    if ratio := wording.reported_ratio(result):
        left, right = st.columns(2, gap="medium")
        with left:
            _ratio(subject, ratio)
        if curve := wording.headline_curve(result):
            with right:
                _curve(curve, result.comparison.score)
        st.caption(scale.NOT_A_PROBABILITY)
    elif result.comparison.ratios:
        st.markdown(plain(wording.set_aside(result)))
    else:
        st.markdown("No likelihood ratio can be given, for the reason above.")
    _provenance(result)


def _ratio(subject: Subject, ratio: Ratio) -> None:
    label = subject.result.item.label
    first, second = scale.propositions(ratio.alternative, subject.name, label)
    st.markdown(f"**Propositions**\n1. {plain(first)}\n2. {plain(second)}")
    st.markdown(plain(scale.statement(ratio, subject.name, subject.scale, label)))
    st.markdown(f"**Reference population.** {plain(ratio.population)}", help=explain("population"))
    st.markdown(f"**Bounds.** {plain(scale.bounds_statement(ratio))}", help=explain("bounds"))
    for other in subject.result.comparison.ratios[1:]:
        st.markdown(f"**Chance.** {plain(scale.chance_statement(other, subject.scale))}")


def _curve(curve: RocCurve, score: float | None) -> None:
    show_figure(marked_roc(curve, score), key=f"roc-{curve.alternative}", height=280)
    sentences = [f"**ROC curve.** {plain(curve.source.rstrip('.'))}."]
    if score is not None:
        sentences.append(scale.standing_in_tests(curve, score))
    sentences.append(f"The equal error rate is {percent(curve.equal_error_rate)}.")
    st.caption(" ".join(sentences), help=f"{explain('ROC curve')}\n\n{explain('equal error rate')}")


def _provenance(result: Examination) -> None:
    score = result.comparison.score
    calibrations = dict.fromkeys(ratio.calibration for ratio in result.comparison.ratios)
    facts = (
        *([] if score is None else [f"score {score:.2f}"]),
        f"run {result.run_at[:16].replace('T', ' ')} UTC by {result.run_by}",
        f"model {result.model}",
        *(f"calibration {calibration}" for calibration in calibrations),
        f"InkTrace {result.software}",
    )
    st.caption(plain(" · ".join((f"Result {result.id}", *facts))))
