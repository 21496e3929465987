"""The ROC curve with one score marked on it."""

import numpy as np
import plotly.graph_objects as go

from core.charts import palette
from core.evaluation.metrics import rates_at
from core.results import RocCurve


def marked_roc(curve: RocCurve, score: float | None) -> go.Figure:
    line = go.Scatter(
        x=100 * np.array(curve.false_accept),
        y=100 * np.array(curve.true_accept),
        customdata=curve.thresholds,
        mode="lines",
        name="Every threshold",
        line={"color": palette.KNOWN},
        hovertemplate="Score %{customdata:.2f}: %{y:.1f}% genuine, %{x:.2f}% others<extra></extra>",
    )
    others = "Simulations" if curve.alternative == "simulation" else "Unrelated samples"
    layout = {
        "xaxis": {"title": f"{others} accepted (%)", "range": [-3, 103], "showgrid": True},
        "yaxis": {"title": "Genuine accepted (%)", "range": [-4, 104]},
    }
    figure = go.Figure(line, layout)
    if score is not None:
        false_accept, true_accept = rates_at(curve, score)
        figure.add_scatter(
            x=[100 * false_accept.value],
            y=[100 * true_accept.value],
            mode="markers",
            name=f"This score ({score:.2f})",
            marker={"color": palette.QUESTIONED, "size": 12},
            hoverinfo="name",
        )
    return figure
