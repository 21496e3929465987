"""From a chart as it is stored to the sheet that is drawn."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count

from core.charts import palette
from core.charts.panel import Panel, devices_of
from core.charts.scans import picture_of
from core.charts.sheet import Sheet
from core.ink.details import Writing
from core.ink.sample import Sample
from core.ink.selection import kept_points
from core.plurals import spans
from core.records import Cell, Chart, NumberedSample, Scan


@dataclass(frozen=True, eq=False, kw_only=True)
class ChartContents:
    """What the cells of a case's charts refer to. Each mapping is by id."""

    exhibits: Mapping[int, NumberedSample]
    samples: Mapping[int, Sample]
    scans: Mapping[int, Scan]
    scan_file: Callable[[int], bytes]
    names: Mapping[str, str]
    """What the case calls each writer, by code."""
    reference: str
    """The case's."""
    synthetic: bool


def sheet_of(chart: Chart, contents: ChartContents) -> Sheet:
    """With a line that names the case, and says whose writing is shown."""
    heading = f"Case {contents.reference}." + " The writing is synthetic." * contents.synthetic
    ids = list(dict.fromkeys(cell.sample for cell in chart.cells if cell.sample is not None))
    writings = (Writing(contents.samples[each], contents.exhibits[each].details) for each in ids)
    devices = dict(zip(ids, devices_of(writings), strict=True))
    return Sheet(
        [_panel(cell, contents, devices) for cell in chart.cells],
        chart.look,
        title=chart.title,
        note=" ".join((heading, *_whose(chart, contents))),
        annotations=chart.annotations,
        profiles=chart.profiles,
        trends=chart.trends,
    )


def _panel(cell: Cell, contents: ChartContents, devices: Mapping[int, str]) -> Panel:
    if cell.scan is not None:
        scan = contents.scans[cell.scan]
        return Panel(
            cell.label,
            picture_of(scan, cell.crop, partial(contents.scan_file, scan.id)),
            caption=scan.description or scan.file_name,
            colour=palette.QUESTIONED if scan.questioned else palette.KNOWN,
            questioned=scan.questioned,
            row=cell.row,
            cell=cell.id,
        )
    assert cell.sample is not None
    exhibit, sample = contents.exhibits[cell.sample], contents.samples[cell.sample]
    left_out = None
    if (part := exhibit.part) and not cell.stretch:
        left_out = ~kept_points(sample, part.selected, [s.target for s in part.excluded_strokes])
    return Panel(
        cell.label,
        sample,
        caption=", ".join(filter(None, (exhibit.details.date, exhibit.file_name))),
        date=exhibit.details.date,
        colour=palette.KNOWN if exhibit.writer else palette.QUESTIONED,
        questioned=not exhibit.writer,
        row=cell.row,
        cell=cell.id,
        device=devices[cell.sample],
        stretch=cell.stretch,
        left_out=left_out,
    )


def _whose(chart: Chart, contents: ChartContents) -> list[str]:
    groups: dict[str, list[str]] = {"Questioned": []}
    for cell in chart.cells:
        if cell.scan is not None:
            title = (
                "Questioned, on paper"
                if contents.scans[cell.scan].questioned
                else "Known, on paper"
            )
        else:
            exhibit = contents.exhibits[cell.sample or 0]
            writer = exhibit.writer
            title = f"Known writing of {contents.names[writer]}" if writer else "Questioned"
            if not writer and not exhibit.part:
                title = "Questioned, as it stood before it was read anew or taken out of the case"
        groups.setdefault(title, []).append(cell.label)
    return [f"{title}: {spans(labels)}." for title, labels in groups.items() if labels]


def known_labels(charts: Sequence[Chart], samples: Iterable[int]) -> dict[int, str]:
    """K1, K2 and so on by sample id. One that is in a chart keeps the number that it has there."""
    cells = (cell for chart in charts for cell in chart.cells)
    labels = {c.sample: c.label for c in cells if c.sample is not None and c.label.startswith("K")}
    taken = set(labels.values())
    free = (label for number in count(1) if (label := f"K{number}") not in taken)
    for sample in samples:
        if sample not in labels:
            labels[sample] = next(free)
    return dict(sorted(labels.items(), key=lambda entry: int(entry[1][1:])))
