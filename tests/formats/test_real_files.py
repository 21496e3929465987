"""Files from real producers, against values that were decoded independently."""

import csv

import numpy as np
import pytest

from core.errors import InputError
from core.formats.discovery import from_manifest
from core.formats.export import to_csv, to_inkml
from tests.corpora import SHARED, corpus
from tests.formats.files import assert_same_points, read

FILES = SHARED / "formats" / "files"
TABLE = FILES / "expected.tsv"
LINES = TABLE.read_text(encoding="utf-8").splitlines() if TABLE.exists() else []
EXPECTED = list(csv.DictReader(LINES, delimiter="\t"))

# What one count of x and of y is in the sample's unit, with y's sign. Otherwise 1 and -1.
SCALES = {
    "inkml/office2010": (25.4 / 3971.75757, -25.4 / 5295.24854),
    "inkml/": (0.01, -0.01),
    "iso19794-7/wacom": (0.01, 0.01),
    "iso19794-7/wrapped": (1000 / 11812, 1000 / 11812),
    "svc": (1, 1),
    "unipen/headerless": (1, 1),
    "unipen/": (0.02, 0.02),
    "uim/": (96 / 0.0254, -96 / 0.0254),
}


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_counts_duration_and_first_point_match_and_exports_read_back(row):
    sample = read((FILES / row["file"]).read_bytes())

    assert sample.stroke_count == int(row["strokes"])
    assert len(sample) == int(row["points_total"])
    assert sample.contact.sum() == int(row["points_down"])
    if row["duration_s"]:
        assert sample.recorded_duration == pytest.approx(float(row["duration_s"]), abs=1e-4)
    first = dict(pair.lower().split("=") for pair in row["first_point"].split())
    across, up = next((s for name, s in SCALES.items() if row["file"].startswith(name)), (1, -1))
    if first:
        assert sample.x[0] == pytest.approx(float(first["x"]) * across)
        assert sample.y[0] == pytest.approx(float(first["y"]) * up)
    if first and sample.pressure is not None:
        level = next(first[name] for name in ("f", "p", "pressure") if name in first)
        assert sample.pressure[0] == pytest.approx(float(level))
    for export in (to_csv, to_inkml):
        assert_same_points(sample, read(export(sample)))


@pytest.mark.parametrize(
    ("file", "named"),
    [("isf/line.isf", "ISF"), ("wacom-fss/demo.fss", "FSS"), ("wacom-fss/demo_sigtext.txt", "FSS")],
)
def test_closed_formats_are_named_with_what_to_ask_for(shared, file, named):
    with pytest.raises(InputError, match=f"{named}.*Ask for"):
        read((FILES / file).read_bytes())


@pytest.mark.parametrize(
    "name", ["svc2004-task1", "svc2004-task2", "iam-lines", "digilets", "hanzi", "poh-finger"]
)
def test_a_spread_of_each_corpus_reads_with_rising_time(shared, name):
    sources = from_manifest(corpus(name) / "questioned.csv")
    for source in sources[:: len(sources) // 40]:
        (sample,) = source.load().samples
        assert name == "hanzi" or (np.diff(sample.time) > 0).all()
