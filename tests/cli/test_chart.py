import io
from pathlib import Path

import pypdf
import pytest
from PIL import Image

from core.formats.export import to_csv
from tests.charts.test_sheet import line
from tests.cli.test_commands import run


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a & b.csv").write_bytes(to_csv(line(10)))
    Path("empty.csv").write_bytes(b"")


def test_each_format_is_drawn_at_true_size_without_a_workspace(tmp_path):
    for name in ("s.svg", "s.PNG", "s.pdf"):
        assert run("chart", "a & b.csv", "--out", name).exit_code == 0
    assert ">a &amp; b.csv</text>" in Path("s.svg").read_text()
    assert Image.open("s.PNG").width >= 1800
    (page,) = pypdf.PdfReader(io.BytesIO(Path("s.pdf").read_bytes())).pages
    assert "True size" in page.extract_text()
    assert not (tmp_path / "workspace").exists()


def test_a_bad_file_stops_no_other_and_a_bad_name_is_a_wrong_call():
    result = run("chart", "empty.csv", "a & b.csv", "--out", "s.svg")
    assert result.exit_code == 1 and "it is empty" in result.stderr and Path("s.svg").exists()
    assert run("chart", "empty.csv", "--out", "none.svg").exit_code == 1
    assert run("chart", "a & b.csv", "--out", "s.bmp").exit_code == 2
    assert not Path("none.svg").exists()


def test_files_of_one_name_are_told_apart_and_other_devices_get_their_own_scale():
    for folder, seconds in (("all/slow", 1), ("all/fast", 0.1)):
        Path(folder).mkdir(parents=True)
        Path(folder, "s.csv").write_bytes(to_csv(line(10, unit="device", seconds=seconds)))
    assert run("chart", "all/slow/s.csv", "all/fast/s.csv", "--out", "s.svg").exit_code == 0
    svg = Path("s.svg").read_text()
    assert ">slow/s.csv<" in svg and ">fast/s.csv<" in svg and svg.count("scale-bar") == 2
