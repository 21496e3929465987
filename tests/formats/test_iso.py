import base64
import struct

import numpy as np
import pytest

from core.errors import InputError
from core.formats.read import read_samples
from tests.formats.files import as_iso, assert_same_points, looped_rows, read

ROWS = looped_rows()


def record_2007(channels, layout, points):
    body = b"".join(struct.pack(layout, *point) for point in points)
    return b"SDI\0 10\0" + bytes.fromhex(channels) + b"\0\0" + len(points).to_bytes(3, "big") + body


def test_the_2014_layout():
    sample = read(
        bytes.fromhex(
            "53444900 30323000 00000041 0001 00 00000032 FFFFFFFFFFFFFFFFFF 01 0000 0000 00"
            "C120 80B480 80B480 80CFA0 00 000002 84B0 7ED4 0000 01 84E2 7F38 0005 01 0000"
        )
    )
    assert (sample.unit, sample.format) == ("mm", "ISO 19794-7:2014")
    np.testing.assert_allclose(
        [sample.x, sample.y, sample.time], [[12, 12.5], [-3, -2], [0, 0.005]]
    )


@pytest.mark.parametrize(
    "wrap",
    [
        lambda record: record,
        lambda record: b"\x20\x04 a vendor's header" + record + b"\0",
        base64.b64encode,
        lambda record: b"<BIR><BDB>" + base64.encodebytes(record) + b"</BDB></BIR>",
    ],
)
@pytest.mark.parametrize("edition", [2007, 2014])
def test_a_record_reads_alike_in_any_wrapper(edition, wrap):
    assert_same_points(read(wrap(as_iso(ROWS, edition))), read(as_iso(ROWS)))


def test_each_representation_is_a_sample():
    body = as_iso(ROWS)[15:] + as_iso(ROWS[:25])[15:]
    data = b"SDI\x00020\0" + struct.pack(">IHB", 15 + len(body), 2, 0) + body
    assert [len(sample) for sample in read_samples(data, "two")] == [75, 25]


def test_an_unknown_version_is_accepted_only_if_every_length_agrees():
    later = as_iso(ROWS).replace(b"020\0", b"030\0", 1)
    assert "unknown" in read(later).notes[0]
    with pytest.raises(InputError, match="unknown version"):
        read(later[:11] + b"\xff" + later[12:])


def test_metres_are_told_from_millimetres_and_the_clock_runs_past_16_bits():
    points = [(32768 + 100 * i, 32768, (65436 + 50 * i) % 65536) for i in range(4)]
    sample = read(record_2007("C100 80E9C4 80E9C4 80E9C4", ">HHH", points))
    np.testing.assert_allclose([sample.x, sample.time], [[0, 10, 20, 30], [0, 0.005, 0.01, 0.015]])


def test_a_constant_rate_without_points_in_the_air_leaves_pauses_unmeasured():
    points = [(32768 + i, 32768, force) for i, force in enumerate([0, 5, 6, 0, 7, 8])]
    sample = read(record_2007("C0C0 00 00 84BC80 00", ">HHH", points))

    assert (sample.stroke_count, sample.unit, sample.pauses_measured) == (2, "device", False)
    assert sample.recorded_duration == pytest.approx(0.025)


def test_a_tip_switch_in_two_bytes():
    points = [(33000 + i, 32900 + i, switch) for i, switch in enumerate([1, 1, 0, 0, 1])]
    sample = read(record_2007("C020 00 00 00", ">HHH", points))
    assert sample.contact.tolist() == [True, True, False, False, True]
