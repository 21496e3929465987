"""The likelihood ratios in full, and the error rates behind the score."""

import streamlit as st

from core.evaluation.metrics import percent, rates_at
from core.evidence import scale
from core.records import Examination
from core.results import Ratio, RocCurve
from dashboard.components.compare.subject import Subject
from dashboard.figures.roc import marked_roc
from dashboard.figures.style import show as show_figure
from dashboard.glossary import explain
from dashboard.text import plain


def show(subject: Subject) -> None:
    result = subject.result
    ratios = {ratio.alternative: ratio for ratio in result.comparison.ratios}
    # The curves describe scores against known writing, which a pair's score is not.
    curves = {curve.alternative: curve for curve in result.roc_curves if result.mode != "pair"}
    if not ratios:
        st.markdown("No likelihood ratio can be given, for the reason above.")
    for alternative in ratios | curves:
        st.subheader(scale.ALTERNATIVE_TITLES[alternative], anchor=False)
        columns = iter(st.columns(2, gap="medium"))
        if alternative in ratios:
            with next(columns):
                _ratio(subject, ratios[alternative])
        if alternative in curves:
            with next(columns):
                _curve(curves[alternative], result.comparison.score)
    st.caption(scale.NOT_A_PROBABILITY)
    _provenance(result)


def _ratio(subject: Subject, ratio: Ratio) -> None:
    outcome = subject.result.comparison.outcome
    st.markdown(plain(scale.statement(ratio, outcome, subject.name, subject.scale)))
    first, second = scale.propositions(ratio.alternative, subject.name)
    st.markdown(f"**Propositions**\n1. {plain(first)}\n2. {plain(second)}")
    st.markdown(f"**Reference population.** {plain(ratio.population)}", help=explain("population"))
    st.markdown(f"**Bounds.** {plain(scale.bounds_statement(ratio))}", help=explain("bounds"))


def _curve(curve: RocCurve, score: float | None) -> None:
    show_figure(marked_roc(curve, score), key=f"roc-{curve.alternative}", height=280)
    sentences = [f"**ROC curve.** {plain(curve.source.rstrip('.'))}."]
    if score is not None:
        others, genuine = rates_at(curve, score)
        who = "simulations" if curve.alternative == "simulation" else "unrelated samples"
        sentences.append(f"This score was reached by {genuine} genuine samples and {others} {who}.")
    sentences.append(f"Equal error rate {percent(curve.equal_error_rate)}.")
    st.caption(" ".join(sentences), help=f"{explain('roc')}\n\n{explain('equal error rate')}")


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
