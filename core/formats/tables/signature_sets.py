"""The text layouts of two signature corpora: SigComp2009's .hwr and SUSIG's .sig."""

import io
import re
from itertools import chain, islice

import numpy as np

from core.errors import InputError
from core.formats.recording import Recording
from core.formats.tables.reader import check_complete
from core.formats.tables.svc import count_notes
from core.formats.tables.table import find_table
from core.ink.sample import Floats

_SIGCOMP = re.compile(r"\S*[^\d\s.,;]\S* +(\d{1,9}) *\r?\n[ \t]+-?\d+(?: +-?\d+){4} *(?:\r?\n|$)")
_SUSIG = re.compile(r"X, *Y, *TStamp, *Pres\.?, *EndPts\s*\nDataSize: *(\d{1,9})\s", re.I)
_SIGCOMP_RATE, _SIGCOMP_COUNTS_A_MM = 200, 100


def read_signature_set(text: str) -> list[Recording]:
    """Nothing where the text has neither layout."""
    if opening := _SIGCOMP.match(text):
        return [_sigcomp(*_columns(text, 1, int(opening[1])))]
    if opening := _SUSIG.match(text):
        return [_susig(*_columns(text, 2, int(opening[1])))]
    return []


def _columns(text: str, heading: int, count: int) -> tuple[list[Floats], list[str]]:
    rows = map(str.split, islice(io.StringIO(text, newline=None), heading, None))
    table = find_table(chain([[]] * heading, rows))
    if table is None or len(table.names) != 5:
        raise InputError("its heading announces rows of five numbers, which do not follow.")
    if text[-1] not in "\r\n":
        check_complete(table, count)
    return [table.column(i) for i in range(5)], count_notes(table, count)


def _sigcomp(columns: list[Floats], notes: list[str]) -> Recording:
    """Blankers et al. 2009. A pressure below zero is the pen in the air or out of range."""
    x, y, pressure, azimuth, altitude = columns
    notes.append(
        f"Time and size come from SigComp2009's tablet: {_SIGCOMP_RATE} points a second, and "
        f"{_SIGCOMP_COUNTS_A_MM} counts to a millimetre."
    )
    return Recording(
        format="SigComp2009",
        x=x / _SIGCOMP_COUNTS_A_MM,
        y=y / _SIGCOMP_COUNTS_A_MM,
        y_axis="up",
        unit="mm",
        unit_assumed=True,
        time=np.arange(len(x)) * 1000 / _SIGCOMP_RATE,
        tick=1e-3,
        pressure=np.maximum(pressure, 0),
        azimuth=azimuth,
        azimuth_zero="top",
        altitude=altitude,
        angle_unit="0.1 deg",
        notes=notes,
    )


def _susig(columns: list[Floats], notes: list[str]) -> Recording:
    """Kholmatov and Yanikoglu 2009. The last column is 1 on each stroke's last point."""
    x, y, time, pressure, last = columns
    return Recording(
        format="SUSIG",
        x=x,
        y=y,
        y_axis="up",
        y_assumed=True,
        trace=np.append(0.0, np.cumsum(last[:-1] == 1)),
        time=time,
        tick=1e-3,
        pressure=pressure,
        notes=notes,
    )
