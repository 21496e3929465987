"""The plots below a sheet: profiles in real time, and measurements by date."""

from collections.abc import Iterator, Sequence
from datetime import date

import numpy as np

from core.charts import palette
from core.charts.colouring import basis_of, labels_of, values_of
from core.charts.panel import Panel
from core.charts.plot import Axis, Plot
from core.charts.svg import Canvas, paragraph
from core.features.catalogue import MEASUREMENTS, Measurement
from core.features.quantities import circular_difference
from core.ink.sample import Floats

PROFILES = {"x": "x", "y": "y", "speed": "Speed", "pressure": "Pressure"}
_MOST_CURVE_POINTS = 3000


def profile_plots(panels: Sequence[Panel], names: Sequence[str], width: float) -> Iterator[Canvas]:
    """All on one axis of real time, so that slow writing looks slow."""
    times = {p: found[0] for p in panels if names and (found := values_of(p, "time"))}
    longest = max((time[panel.shown].max(initial=0) for panel, time in times.items()), default=0)
    clock = Axis.from_zero("Time from the first contact (s)", longest)
    for name in names:
        groups: dict[tuple[object, str], dict[Panel, Floats]] = {}
        for panel in times:
            if found := values_of(panel, name):
                values = np.where(panel.shown, found[0], np.nan)
                groups.setdefault((basis_of(panel, name), found[1]), {})[panel] = values
        for (_, unit), members in groups.items():
            top = max(values[np.isfinite(values)].max(initial=0) for values in members.values())
            whose = f" of {labels_of(list(members))}" * (len(groups) > 1)
            plot = Plot(
                clock,
                Axis.from_zero(f"{PROFILES[name]}{whose} ({unit})", top),
                width,
                44,
                legend=_legend(list(members)),
                subject=(name, tuple(members)),
            )
            many = sum(not panel.questioned for panel in members) > 3
            for panel in sorted(members, key=lambda panel: panel.questioned):
                known = palette.KNOWN_LIGHT if many else panel.colour
                colour, pen = (panel.colour, 0.3) if panel.questioned else (known, 0.18)
                plot.curve(*_broken_at_lifts(panel, times[panel], members[panel]), colour, pen)
            yield plot
    if names and (untimed := [panel for panel in panels if panel.sample and panel not in times]):
        yield paragraph(
            f"There is no profile of {labels_of(untimed)}, for lack of time stamps.", width
        )


def _broken_at_lifts(panel: Panel, time: Floats, values: Floats) -> tuple[Floats, Floats]:
    points = np.flatnonzero(panel.in_stretch)
    points = points[:: len(points) // _MOST_CURVE_POINTS + 1]
    assert panel.sample
    lifts = np.flatnonzero(np.diff(panel.sample.stroke[points])) + 1
    time, values = time[points], values[points]
    return np.insert(time, lifts, time[lifts]), np.insert(values, lifts, np.nan)


def _legend(panels: Sequence[Panel]) -> list[tuple[str, str]]:
    if len(panels) == len({panel.colour for panel in panels}):
        return [(panel.label, panel.colour) for panel in panels]
    return list({"Questioned" if p.questioned else "Known": p.colour for p in panels}.items())


def comparable_groups(
    panels: Sequence[Panel], measurement: Measurement
) -> list[dict[Panel, float]]:
    """The panels' values, in groups within which they can be compared."""
    groups: dict[object, dict[Panel, float]] = {}
    for panel in panels:
        if np.isfinite(value := panel.measurements[measurement.name]):
            basis = panel.length_basis if measurement.depends_on_unit else None
            on_device = measurement.group in ("pressure", "pen angles")
            groups.setdefault(panel.source if on_device else basis, {})[panel] = value
    if measurement.circular:
        for group in groups.values():
            values = np.array(list(group.values()))
            turned = values[0] + circular_difference(values, values[0])
            group.update(zip(list(group), turned.tolist(), strict=True))
    return list(groups.values())


def trend_plots(panels: Sequence[Panel], name: str, width: float) -> Iterator[Canvas]:
    """One measurement by date. Questioned writing without a date is a line across the plot."""
    measurement = next(each for each in MEASUREMENTS if each.name == name)
    groups = comparable_groups([p for p in panels if p.date or p.questioned], measurement)
    groups = [group for group in groups if any(panel.date for panel in group)]
    for group in groups:
        days = {p: date.fromisoformat(p.date[:10]).toordinal() for p in group if p.date}
        unit = measurement.unit.format(length=next(iter(group)).unit)
        label = measurement.label + f" of {labels_of(list(group))}" * (len(groups) > 1)
        low, high = min(group.values()), max(group.values())
        margin = 0.12 * (high - low) or 0.1 * abs(high) or 1
        values = Axis.spanning(label + f" ({unit})" * bool(unit), low - margin, high + 1.5 * margin)
        dates = date_axis(min(days.values()), max(days.values()))
        plot = Plot(dates, values, width, 62, legend=_legend(list(group)))
        for panel, value in sorted(group.items(), key=lambda entry: entry[0].questioned):
            named = panel.questioned or len(days) <= 30
            if panel in days:
                plot.mark(days[panel], value, panel.colour, panel.label * named)
            else:
                x, y = plot.place(np.array([dates.low, dates.high]), np.full(2, value))
                plot.path(f"M{x[0]:.2f} {y[0]:.2f}H{x[1]:.2f}", panel.colour, 0.25, dashed=True)
                words = f"{panel.label}, undated"
                plot.text(words, x[1], y[0] - 1.6, panel.colour, size=2.2, anchor="end")
        yield plot
    plotted = {panel for group in groups for panel in group}
    if missing := [panel for panel in panels if panel.sample and panel not in plotted]:
        words = f"Not plotted for {measurement.label.lower()}: {labels_of(missing)}."
        yield paragraph(f"{words} They have no date, or no value that can be compared.", width)


def date_axis(first: int, last: int) -> Axis:
    """For days counted as `date.toordinal` does, with ticks at whole years, months or days."""
    margin = max((last - first) / 20, 1)
    low, high = max(first - margin, 1), min(last + margin, date.max.toordinal())
    start, end = date.fromordinal(int(low)), date.fromordinal(int(high))
    years = range(start.year, end.year + 1)
    if high - low > 3 * 365:
        days, form = [date(year, 1, 1) for year in years], "%Y"
    elif high - low > 92:
        days, form = [date(year, month, 1) for year in years for month in range(1, 13)], "%Y-%m"
    else:
        days, form = [date.fromordinal(day) for day in range(int(low), int(high) + 1)], "%Y-%m-%d"
    days = [day for day in days if low <= day.toordinal() <= high]
    days = days[:: len(days) // 8 + 1]
    names = tuple(day.strftime(form) for day in days)
    return Axis("Date", low, high, tuple(day.toordinal() for day in days), names=names)
