"""Writes the feature reference: `python -m core.features.reference docs/features.md`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from core.features import measurements, parameters
from core.features.feature import Feature
from core.features.sets import FEATURE_SETS

_INTRODUCTION = f"""\
# Feature reference

Generated from the code by `python -m core.features.reference docs/features.md`.

`inktrace features FILE...` prints every value below. `--set examiner`, `kutzner` or `hasan` limits
it to one set, and `--csv TABLE.csv` writes a row for each sample.

- Only points in contact count, and nothing is measured across a pen lift.
- A value is missing, never zero, where the sample lacks something in its **Needs** column, or
  where it is undefined, as the slant of a dot is. *Pauses* are the recorded times between strokes.
- *u* is the sample's length unit: millimetres, pixels or the device's own. Pressure is in the
  device's own levels.
- Time counts from the first contact, and position from the lower left corner of the ink, with y
  upwards. The papers use the stored clock and pad position, which can identify a sitting instead
  of a writer: see [the published methods](published-methods.md).

## Examiner's measurements

So that the sampling rate matters little, movement is measured after resampling each stroke at
{1 / parameters.TIME_STEP:.0f} Hz with Gaussian smoothing of \
{1000 * parameters.TIME_STEP * parameters.TIME_SIGMA:.0f} ms, and shape after resampling it at \
steps of {parameters.PATH_STEP} stroke heights.
"""

_NOTATION = """\
## Notation for the published features

These are measured on the points as recorded, without smoothing.

| Symbol | Meaning |
|---|---|
| n, S | The number of points and of strokes, which Kutzner et al. call segments |
| W, H, L, T | Width, height, length of line and total time |
| Δ | The change over one step between neighbouring points of a stroke |
| ⟨ ⟩ | The mean over strokes |
| v | Mean speed: L over the time in contact |
| vx, vy, s, a | Velocity, speed and the rate of change of speed, by central differences |
| p, φ, ψ | Pressure, azimuth and altitude |
| sd | Standard deviation, dividing by the number of values |
| μjk | The mean of (x − x̄)^j (y − ȳ)^k |
| b(j, k) | The sum of those terms over the sum of their sizes, from −1 to 1 |
"""


def reference() -> str:
    examiner = (
        (f"`{m.name}`", m.label, m.meaning, _unit(m.unit), _needs(m.channels, m.needs_pauses))
        for m in measurements.MEASUREMENTS
    )
    parts = [_INTRODUCTION, _table(("Name", "Label", "Meaning", "Unit", "Needs"), examiner)]
    parts.append(_NOTATION)
    header = ("No.", "Name", "Meaning", "Unit", "Needs", "Formula", "Our reading")
    for published in (FEATURE_SETS["kutzner"], FEATURE_SETS["hasan"]):
        parts.append(f"## {published.title}\n")
        for group in dict.fromkeys(published.groups):
            rows = (
                _row(at + 1, feature)
                for at, feature in enumerate(published.features)
                if published.groups[at] == group and isinstance(feature, Feature)
            )
            parts += [f"### {group.capitalize()}\n", _table(header, rows)]
    return "\n".join(parts)


def _row(number: int, feature: Feature) -> tuple[str, ...]:
    needs = _needs(feature.channels, feature.needs_pauses)
    name, unit = f"`{feature.name}`", _unit(feature.unit)
    return str(number), name, feature.meaning, unit, needs, feature.formula, feature.reading


def _unit(unit: str) -> str:
    return unit.format(length="*u*")


def _needs(channels: Sequence[str], pauses: bool) -> str:
    return ", ".join([*channels, "pauses"] if pauses else channels)


def _table(header: Sequence[str], rows: Iterator[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(reference(), encoding="utf-8", newline="\n")
