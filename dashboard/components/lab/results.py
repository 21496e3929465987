"""What an experiment found."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from core.casework import gallery
from core.evaluation.experiment.result import Accuracy, FeatureFindings, Result, in_words
from core.evaluation.metrics import percent
from core.evidence.scale import ALTERNATIVE_TITLES
from core.plurals import counted
from core.published.recipe import CLAIM_MEANINGS, SCORE_MEANINGS
from dashboard import state
from dashboard.components.tabs import lazy_tabs
from dashboard.figures import experiment as figures
from dashboard.figures.explanation import importance
from dashboard.figures.style import show as show_figure
from dashboard.glossary import explain
from dashboard.text import plain

_FALSE_ACCEPT_LIMITS = (0.0, 0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
_HEIGHT = 430


def show(result: Result) -> None:
    _headline(result)
    views: dict[str, Callable[[], None]] = {}
    if result.by_text:
        views["Telling texts"] = partial(_texts, result)
    views["Confusion"] = partial(_confusion, result)
    views["ROC"] = partial(_roc, result)
    if findings := result.findings:
        findings = in_words(findings, result.design.recipe.features)
        views["Feature ranking"] = partial(_ranking, findings)
        views["Correlations"] = partial(_correlations, findings)
        if findings.selection_curves:
            views["SFFS"] = partial(_selection, findings)
        views["SHAP"] = partial(_importance, result, findings)
    lazy_tabs(views, key="lab-tab")


def _headline(result: Result) -> None:
    left, right = st.columns(2)
    with left:
        _accuracy("This method: true writer first", result.accuracy)
    if result.engine_accuracy:
        with right:
            _accuracy("Default engine, same split", result.engine_accuracy)
    sentences = [result.summary, *result.notes]
    if result.design.protocol != "apart":
        sentences.append(
            "Training and test samples may share a sitting, which makes every method look better "
            "than it is."
        )
    st.caption(plain(" ".join(sentences)))


def _accuracy(label: str, accuracy: Accuracy) -> None:
    correct, share = accuracy.correct, accuracy.share
    st.metric(
        label,
        percent(share.value),
        f"{correct.count:,} of {correct.total:,}; 95% interval {share.interval(percent)}",
        delta_color="off",
        delta_arrow="off",
        border=True,
    )


def _texts(result: Result) -> None:
    best = ", ".join(f"“{text}”" for text in list(result.by_text)[:5])
    st.markdown(f"To tell these writers apart, ask a suspect first for: **{plain(best)}**.")
    show_figure(figures.texts(result.by_text), key="texts", height=_HEIGHT)
    st.caption("Whiskers are 95% intervals. Where they overlap much, the order may be chance.")


def _confusion(result: Result) -> None:
    names = gallery.names(state.workspace(), result.writers)
    writers = [names[code] for code in result.writers]
    show_figure(figures.confusion(result.confusion, writers), key="confusion", height=_HEIGHT + 90)
    st.caption("Right answers lie on the diagonal, in blue. Orange marks a mistaken writer.")


def _roc(result: Result) -> None:
    impostors = {ALTERNATIVE_TITLES[c.curve.alternative]: c for c in result.claims}
    plot, side = st.columns([3, 2], gap="medium")
    with side:
        claims = impostors[st.radio("Impostors", impostors, key=f"impostors-{len(impostors)}")]
        limit = st.select_slider(
            "Accept at most this share of them",
            _FALSE_ACCEPT_LIMITS,
            value=0.1,
            format_func=lambda rate: f"{100 * rate:g}%",
            key="false-accept",
        )
        point = claims.operating_point(limit)
        if point:
            threshold, false_accept, true_accept = point
            st.markdown(
                f"A threshold of **{threshold:.3g}** accepts **{percent(true_accept)}** of genuine "
                f"samples and **{percent(false_accept)}** of impostors."
            )
        else:
            st.markdown("No threshold that accepts anything is this strict.")
        st.caption(
            f"The score is {CLAIM_MEANINGS[result.design.recipe.classifier]}. Equal error rate: "
            f"{percent(claims.curve.equal_error_rate)}. A threshold chosen on this curve will do "
            "a little worse on new writing."
        )
    with plot:
        show_figure(figures.roc(claims, point, result.rounds), key="roc", height=_HEIGHT)


def _ranking(findings: FeatureFindings) -> None:
    table = pd.DataFrame(map(vars, findings.ranking))
    # A feature that never varies within a writer would shrink every other bar to nothing.
    full_bar = float(min(table["score"].max(), 20 * table["score"].quantile(0.75)))
    st.dataframe(
        table,
        hide_index=True,
        height=_HEIGHT,
        column_config={
            "label": st.column_config.TextColumn("Feature", width="large"),
            "score": st.column_config.ProgressColumn(
                findings.ranked_by, format="%.2f", max_value=full_bar or 1.0
            ),
            "selected": st.column_config.NumberColumn("Kept in", format="percent"),
        },
    )
    st.caption(
        "Means over the training sets, and the share of them that kept the feature. A higher "
        "score separates the writers better."
    )


def _correlations(findings: FeatureFindings) -> None:
    show_figure(figures.correlations(findings), key="correlations", height=_HEIGHT + 190)
    st.caption("Best-ranked features first. Two that correlate beyond ±0.9 say nearly the same.")


def _selection(findings: FeatureFindings) -> None:
    curves = findings.selection_curves
    show_figure(figures.selection(curves), key="sffs", height=_HEIGHT)
    st.caption(
        f"{explain('SFFS')} From {counted(len(curves), 'run')}. The features were chosen to raise "
        "this accuracy, so it is higher than the tested one above."
    )


def _importance(result: Result, findings: FeatureFindings) -> None:
    show_figure(importance(findings.importance), key="shap", height=_HEIGHT)
    st.caption(
        "How far each feature moves the true writer's score, over some of the tested samples. "
        f"The score is {SCORE_MEANINGS[result.design.recipe.classifier]}."
    )
