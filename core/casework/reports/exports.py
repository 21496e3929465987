"""A case's rankings and measurements as tables. As in the report, the uninvolved have codes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from core.features.measurements import MEASUREMENTS, measure
from core.ink.sample import Sample
from core.report.content import Report, names_writer, part_labels
from core.report.spreadsheet import csv_bytes
from core.store.packing import to_json

Row = tuple[object, ...]


@dataclass(frozen=True)
class Export:
    """Rows under a header, to be saved as CSV or JSON."""

    header: tuple[str, ...]
    rows: list[Row]

    def as_csv(self) -> bytes:
        return csv_bytes(self.header, self.rows)

    def as_json(self) -> bytes:
        records = [dict(zip(self.header, row, strict=True)) for row in self.rows]
        return msgspec.json.format(to_json(records).encode())


def rankings(report: Report) -> Export:
    """A row for each listed writer. The outcome and the ratios stand beside the one compared."""
    listed = ("case", "item", "result", "mode", "rank", "writer", "code", "other_item", "score")
    weighed = ("outcome", "log10_lr_simulation", "log10_lr_unrelated")
    return Export((*listed, *weighed, "synthetic"), list(_ranked(report)))


def _ranked(report: Report) -> Iterator[Row]:
    taken = report.snapshot
    for result in report.results:
        comparison = result.comparison
        ratios = {ratio.alternative: ratio.log10_lr for ratio in comparison.ratios}
        weighed = (comparison.outcome, ratios.get("simulation"), ratios.get("unrelated"))
        listed = [(c.writer, c.score) for c in result.candidates]
        for place, (code, score) in enumerate(listed or [(result.writer, comparison.score)], 1):
            yield (
                *(taken.case.reference, result.item.label, result.id, result.mode),
                place if result.mode == "search" and listed else None,
                *(taken.names.get(code or ""), code, result.other_item and result.other_item.label),
                score,
                *(weighed if place == 1 else (None, None, None)),
                taken.synthetic,
            )


def measurements(report: Report) -> Export:
    """A row for each measurement of each sample: questioned as compared, then known."""
    header = ("case", "item", "writer", "file", "sha256", "measurement", "value", "unit")
    rows: list[Row] = [
        (
            *(report.snapshot.case.reference, *about, sample.sha256, measurement.name, value),
            *(measurement.unit_in(sample.unit), report.snapshot.synthetic),
        )
        for *about, sample in _measured(report)
        for measurement, value in zip(MEASUREMENTS, measure(sample).tolist(), strict=True)
        if not math.isnan(value)
    ]
    return Export((*header, "synthetic"), rows)


def _measured(report: Report) -> Iterator[tuple[str, str | None, str, Sample]]:
    for item in report.snapshot.items:
        parts = zip(part_labels(item), item.parts, report.questioned(item), strict=True)
        yield from ((label, None, part.file_name, w.sample) for label, part, w in parts)
    writers = {k.sample: r.writer for r in filter(names_writer, report.results) for k in r.known}
    for sample, label in report.known_labels.items():
        yield label, report.name(writers[sample]), report.file_names[sample], report.samples[sample]
