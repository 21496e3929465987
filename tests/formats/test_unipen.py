import numpy as np
import pytest

from core.errors import InputError
from core.formats.read import read_contents
from tests.formats.files import read

HEADER = ".WRITER_ID 007\n.COORD X Y\n.POINTS_PER_SECOND 100\n"


def test_the_rate_hover_and_skipped_time_make_the_clock():
    data = (
        HEADER
        + ".PEN_DOWN 0 0\n1 1\n.PEN_UP\n2 2\n.PEN_DOWN\n3 3\n.PEN_UP\n.DT 200\n.PEN_DOWN\n4 4"
    )
    contents = read_contents(data.encode(), "word")
    (sample,) = contents.samples

    np.testing.assert_allclose(sample.time, [0, 0.01, 0.02, 0.03, 0.24])
    assert (sample.stroke_count, sample.pauses_measured, contents.writer) == (3, True, "007")


def test_a_rate_alone_does_not_time_the_pauses():
    assert not read(HEADER + ".PEN_DOWN\n0 0\n1 1\n.PEN_UP\n.PEN_DOWN\n3 3\n4 4\n").pauses_measured


def test_an_include_is_never_followed(tmp_path):
    other = tmp_path / "other.dat"
    other.write_text(".PEN_DOWN\n7 7\n8 8\n")

    assert len(read(f".INCLUDE {other}\n.PEN_DOWN\n1 1\n2 2\n")) == 2
    with pytest.raises(InputError, match="files that it includes"):
        read(f".INCLUDE {other}\n")


def test_three_columns_without_a_declaration_are_not_paired_off():
    with pytest.raises(InputError, match="COORD"):
        read(".PEN_DOWN\n1 1 0\n2 2 10\n")
