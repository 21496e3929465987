"""SHAP values as figures. Small terms are summed into one bar, so that the bars still add up."""

import textwrap
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from core.charts import palette
from core.results import Contribution, Explanation
from dashboard.figures.style import FAINT
from dashboard.text import plotted

BARS = 11


def waterfall(explained: Explanation) -> go.Figure:
    terms = _leading(explained.contributions)
    start = Contribution("Starting value", explained.base, explained.base_meaning)
    rows = [start, *terms, Contribution("Score", explained.score)]
    steps = go.Waterfall(
        **_bars(rows),
        measure=["absolute", *["relative"] * len(terms), "total"],
        increasing={"marker": {"color": palette.SPEAKS_FOR}},
        decreasing={"marker": {"color": palette.SPEAKS_AGAINST}},
        totals={"marker": {"color": palette.POPULATION}},
        connector={"line": {"color": FAINT, "width": 1}},
    )
    return _figure(
        steps, "← against the writer  ·  SHAP value (points of score)  ·  for the writer →"
    )


def contest(first: Explanation, second: Explanation, names: tuple[str, str]) -> go.Figure:
    """What each term adds to the first writer's lead over the second."""
    leads = {"Starting value": first.base - second.base} if first.base != second.base else {}
    meanings = {}
    for sign, explained in ((1, first), (-1, second)):
        for term in explained.contributions:
            leads[term.label] = leads.get(term.label, 0) + sign * term.value
            meanings[term.label] = term.meaning
    terms = [Contribution(label, lead, meanings.get(label, "")) for label, lead in leads.items()]
    rows = _leading(sorted(terms, key=lambda term: -abs(term.value)))
    colours = [palette.SPEAKS_FOR if row.value > 0 else palette.SPEAKS_AGAINST for row in rows]
    ahead, behind = (plotted(textwrap.shorten(name, 30, placeholder="…")) for name in names)
    title = f"← {behind}  ·  Difference in SHAP value (points of score)  ·  {ahead} →"
    return _figure(go.Bar(**_bars(rows), marker_color=colours), title)


def importance(terms: Sequence[Contribution]) -> go.Figure:
    bars = go.Bar(**_bars(terms[: BARS + 2], signed=False), marker_color=palette.POPULATION)
    return _figure(bars, "Mean size of the SHAP value (points of score)")


def _leading(terms: Sequence[Contribution]) -> list[Contribution]:
    if len(terms) <= BARS:
        return list(terms)
    rest = terms[BARS - 1 :]
    others = Contribution(f"{len(rest)} smaller terms", sum(term.value for term in rest))
    return [*terms[: BARS - 1], others]


def _bars(rows: Sequence[Contribution], *, signed: bool = True) -> dict[str, Any]:
    return {
        "orientation": "h",
        "y": [plotted(row.label) for row in rows],
        "x": [row.value for row in rows],
        "text": [format(row.value, "+.2f" if signed else ".2f").replace("-", "−") for row in rows],
        "textposition": "outside",
        "cliponaxis": False,
        "hovertext": [
            "<br>".join(map(plotted, textwrap.wrap(r.meaning or r.label, 60))) for r in rows
        ],
        "hovertemplate": "%{hovertext}<extra></extra>",
    }


def _figure(bars: go.Bar | go.Waterfall, title: str) -> go.Figure:
    layout = {
        "xaxis": {"title": title, "showgrid": True, "zeroline": True, "zerolinecolor": FAINT},
        "yaxis": {
            "autorange": "reversed",
            "showgrid": False,
            "type": "category",
            "ticksuffix": "  ",
        },
        "margin": {"t": 8, "r": 40},
        "showlegend": False,
    }
    return go.Figure(bars, layout)
