"""Faults of any format, shown here on tables."""

import numpy as np
import pytest

from core.errors import InputError
from core.formats.units import tilt_to_angles
from tests.formats.files import (
    HEADER,
    as_csv,
    as_inkml,
    as_text,
    assert_same_points,
    looped_rows,
    read,
)

ROWS = looped_rows()


def with_columns(**columns):
    rows = [row[:4] + list(extra) for row, *extra in zip(ROWS, *columns.values(), strict=True)]
    return read(as_text(rows, HEADER[:4] + list(columns)))


@pytest.mark.parametrize(
    ("factor", "unit"), [(1e-3, "seconds"), (1, "milliseconds"), (1e3, "microseconds")]
)
@pytest.mark.parametrize("name", ["time", "time_s"])
def test_the_unit_of_time_follows_from_the_rate(name, factor, unit):
    rows = [[s, x, y, (t + 1_700_000_000_000) * factor] for s, x, y, t, _ in ROWS]
    sample = read(as_text(rows, ["stroke", "x", "y", name]))

    np.testing.assert_allclose(sample.time, [row[3] / 1000 for row in ROWS], atol=1e-6)
    assert sample.clock_start == pytest.approx(1_700_000_000)
    assert any(f"read as {unit}" in note for note in sample.notes) != (
        name == "time_s" and factor < 1
    )


def test_a_clock_that_stands_still_during_lifts_leaves_pauses_unmeasured():
    rows = [[s, x + 20 * s, y, 10 * i, p] for i, (s, x, y, _, p) in enumerate(ROWS)]
    assert not read(as_csv(rows)).pauses_measured
    assert read(as_csv(ROWS)).pauses_measured


@pytest.mark.parametrize("levels", [[0.5] * 75, [0] * 75, ([0.5] * 24 + [0]) * 3])
def test_a_constant_pressure_is_no_measurement(levels):
    sample = with_columns(pressure=levels)
    assert sample.pressure is None
    assert sample.contact.all()
    assert any("Pressure never varies" in note for note in sample.notes)


def test_pressure_for_only_some_strokes_is_not_used():
    assert with_columns(pressure=[*range(1, 51), *[""] * 25]).pressure is None


@pytest.mark.parametrize(
    ("tilt", "angles"),
    [
        ((45, 45), (45, 35.264)),
        ((-45, 45), (135, 35.264)),
        ((-45, -45), (225, 35.264)),
        ((45, -45), (315, 35.264)),
        ((-30, 0), (180, 60)),
        ((0, -30), (270, 60)),
        ((0, 0), (0, 90)),
        ((90, 0), (0, 0)),
        ((-90, 0), (180, 0)),
        ((0, 90), (90, 0)),
        ((0, -90), (270, 0)),
        ((-90, 20), (0, 0)),
    ],
)
def test_tilt_becomes_azimuth_and_altitude(tilt, angles):
    computed = tilt_to_angles(*np.array(tilt, dtype=float)[:, None])
    np.testing.assert_allclose(np.ravel(computed), angles, atol=1e-3)


@pytest.mark.parametrize("per_degree", [1, 10, 100, np.pi / 180])
def test_angles_come_out_in_degrees_and_azimuth_passes_360(per_degree):
    azimuth, altitude = np.arange(-30, 45), np.linspace(40, 70, 75)
    sample = with_columns(azimuth=azimuth % 360 * per_degree, altitude=altitude * per_degree)

    np.testing.assert_allclose([sample.azimuth, sample.altitude], [azimuth % 360, altitude])
    assert with_columns(azimuth=azimuth + 360, altitude=altitude).azimuth[29:32].tolist() == [
        359,
        0,
        1,
    ]


@pytest.mark.parametrize("strays", [[0], [10], [10, 11], [24], [25, 60]])
def test_stray_points_are_moved_back_and_none_is_lost(strays):
    rows = [[s, x + 900 * (i in strays), y, t, p] for i, (s, x, y, t, p) in enumerate(ROWS)]
    sample = read(as_csv(rows))

    np.testing.assert_allclose(sample.x, [row[1] for row in ROWS], atol=1.4)
    assert any("Stray" in note for note in sample.notes)


@pytest.mark.parametrize(
    "offsets", [(900, 1500), (900,) * 7, (900, 0, 0, 900), (1500, 1100, 700, 300)]
)
@pytest.mark.parametrize("at_the_end", [False, True])
def test_a_cluster_of_strays_is_moved_back_too(offsets, at_the_end):
    x = np.arange(200.0)
    start = 200 - len(offsets) if at_the_end else 90
    shifted = x.copy()
    shifted[start : start + len(offsets)] += offsets
    sample = read(as_csv([[1, place, i % 2, 10 * i, 9] for i, place in enumerate(shifted)]))
    np.testing.assert_allclose(sample.x, x, atol=len(offsets) if at_the_end else 1e-6)


@pytest.mark.parametrize("start", [100, 195])
def test_writing_that_goes_on_after_a_dropout_stays_where_it_is(start):
    rows = [[1, i + 25 * (i >= start), i % 2, 10 * i, 9] for i in range(200)]
    assert read(as_csv(rows)).x.tolist() == [row[1] for row in rows]


def test_a_dash_whose_middle_was_not_recorded_stays_a_dash():
    rows = [[1, i, i % 2, 10 * i, 9] for i in range(200)]
    rows += [[2, x, 9, 3000 + x, 9] for x in (100, 101, 126, 127)]
    assert read(as_csv(rows)).x[-4:].tolist() == [100, 101, 126, 127]


def test_a_far_dot_is_a_stray_but_the_dot_of_an_i_is_writing():
    assert read(as_csv([*ROWS, [4, 9000, 30, 2000, 9]])).x[-1] == ROWS[-1][1]
    assert read(as_csv([*ROWS, [4, 10, 50, 2000, 9]])).x[-1] == 10


def test_a_stated_unit_scales_a_table_but_cannot_overrule_a_declared_scale():
    plain = as_text(ROWS, ["stroke", "x", "y", "time_ms", "pressure"])
    assert read(plain).unit == "device"
    assert read(plain, unit="cm").x[0] == 10 * ROWS[0][1]
    assert_same_points(read(as_inkml(ROWS), unit="cm"), read(as_inkml(ROWS)))
    with pytest.raises(InputError, match="furlong"):
        read(plain, unit="furlong")


def test_y_is_assumed_only_where_neither_format_nor_examiner_fixes_it():
    assert read(as_csv(ROWS)).y_assumed
    assert not read(as_inkml(ROWS)).y_assumed
    assert not read(as_csv(ROWS), y_axis="down").y_assumed
    assert read(as_csv(ROWS), swap_xy=True).x[0] == ROWS[0][2]
