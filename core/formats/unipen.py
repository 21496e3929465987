"""UNIPEN 1.0. An .INCLUDE is never followed: a stored original must stand by itself."""

import re
from typing import Any

import numpy as np

from core.errors import InputError
from core.formats.limits import check_points, check_strokes
from core.formats.recording import Recording, join_traces

PEN_KEYWORD = re.compile(r"\.(?<![^\r\n]\.)(PEN_DOWN|COORD|SEGMENT|INCLUDE)\b")

_KEYWORD = re.compile(r"(?<![^\r\n])\.([A-Za-z]\w*)")
_FIELDS = {
    "X": "x",
    "Y": "y",
    "T": "time",
    "P": "pressure",
    "THETA": "azimuth",
    "PHI": "altitude",
}


def read_unipen(text: str) -> list[Recording]:
    declared: dict[str, str] = {}
    writers: set[str] = set()
    traces: list[dict[str, Any]] = []
    skipped_ms: list[float] = [0.0]
    count = 0
    check_strokes(text.count("\n.") // 4)
    parts = _KEYWORD.split(text)
    for keyword, arguments in zip(parts[1::2], parts[2::2], strict=True):
        if keyword in ("PEN_DOWN", "PEN_UP"):
            if arguments.strip():
                traces.append(_component(arguments, keyword == "PEN_DOWN", declared))
                check_points(count := count + len(traces[-1]["x"]))
                skipped_ms.append(0.0)
                writers.add(declared.get("WRITER_ID", ""))
        elif keyword == "DT":
            skipped_ms[-1] += float(arguments)
        else:
            declared[keyword] = arguments.strip()
    if not traces and "INCLUDE" in declared:
        raise InputError("its ink is in the files that it includes. Give those files themselves.")

    recording = Recording(
        format="UNIPEN",
        **join_traces(traces),
        y_axis="up",
        unit="mm" if _per_mm(declared, "X") and _per_mm(declared, "Y") else "device",
        tick=1e-3,
        angle_unit="",
        azimuth_zero="right, anticlockwise",
        unused=[name for name in declared.get("COORD", "").split() if name not in _FIELDS],
    )
    if "COORD" not in declared:
        recording.notes.append("No columns are declared, so X and Y were assumed.")
    if "INCLUDE" in declared:
        recording.notes.append("Files that it includes were not read.")
    if len(writers) > 1:
        recording.notes.append(f"The file holds the ink of {len(writers)} writers, read as one.")
    else:
        recording.writer = writers.pop().strip('?"')
    if recording.time is None and (rate := _declared_number(declared, "POINTS_PER_SECOND")):
        _time_by_rate(recording, rate, traces, skipped_ms[:-1])
    return [recording]


def _component(numbers: str, down: bool, declared: dict[str, str]) -> dict[str, Any]:
    names = declared.get("COORD", "X Y").split()
    if "X" not in names or "Y" not in names:
        raise InputError("its .COORD line lacks X or Y.")
    if "COORD" not in declared and len(numbers.strip().splitlines()[0].split()) in (3, 5):
        raise InputError("it has no .COORD line to say what its columns are.")
    try:
        values = np.fromstring(numbers, sep=" ")
    except ValueError:
        raise InputError("one of its strokes holds something other than numbers.") from None
    if len(values) % len(names):
        raise InputError("one of its strokes ends in the middle of a point, so it may be cut off.")
    columns = values.reshape(-1, len(names)).T
    trace = {_FIELDS[n]: column for n, column in zip(names, columns, strict=True) if n in _FIELDS}
    across, up = _per_mm(declared, "X"), _per_mm(declared, "Y")
    if across and up:
        trace["x"], trace["y"] = trace["x"] / across, trace["y"] / up
    return trace | {"contact": np.full(len(trace["x"]), down)}


def _declared_number(declared: dict[str, str], keyword: str) -> float:
    """Zero where it is absent or unknown."""
    number = re.match(r"\d*\.?\d+", declared.get(keyword, ""))
    return float(number[0]) if number else 0.0


def _per_mm(declared: dict[str, str], axis: str) -> float:
    per_inch = _declared_number(declared, f"{axis}_POINTS_PER_INCH")
    return _declared_number(declared, f"{axis}_POINTS_PER_MM") or per_inch / 25.4


def _time_by_rate(
    recording: Recording, rate: float, traces: list[dict[str, Any]], skipped_ms: list[float]
) -> None:
    sizes = [len(trace["x"]) for trace in traces]
    recording.time = np.arange(sum(sizes)) * 1000 / rate + np.repeat(np.cumsum(skipped_ms), sizes)
    recording.notes.append(f"Time comes from the declared rate of {rate:g} points a second.")
    down = np.array([trace["contact"][0] for trace in traces])
    untimed = down[1:] & down[:-1] & (np.array(skipped_ms[1:]) == 0)
    if 2 * untimed.sum() > down.sum() - 1:
        recording.pauses_measured = False
        recording.notes.append("Pauses were not recorded, so the duration is a lower bound.")
