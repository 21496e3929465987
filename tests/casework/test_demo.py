from functools import partial
from pathlib import Path

import pytest

from core.casework import gallery
from core.casework.cases.examination import examine
from core.casework.charts import worked_chart
from core.casework.workspace import demo, open_workspace, settings
from core.demo.collection import known_writing
from core.errors import InputError
from core.formats.discovery import from_manifest


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    workspace = demo.open_demo(tmp_path_factory.mktemp("laboratory"))
    demo.fill(workspace)
    return workspace


@pytest.mark.parametrize(
    ("name", "outcome"),
    [
        ("genuine-signature", "candidate"),
        ("simulated-signature", "possible_simulation"),
        ("absent-writer", "none"),
        ("line-of-text", "candidate"),
    ],
)
def test_each_example_is_found_to_be_what_it_is(filled, name, outcome):
    example = next(example for example in demo.examples() if example.name == name)
    item = demo.start_example(filled, example)
    result = examine(filled, item.id)
    assert result.comparison.outcome == outcome
    if example.writer:
        assert gallery.writer(filled, result.writer).name == example.writer
        assert result.comparison.ratios
    assert demo.start_example(filled, example) == item


def test_the_notes_chart_sets_each_word_beside_its_dictated_copies(filled):
    chart = worked_chart.start_note(filled)
    assert worked_chart.start_note(filled) == chart
    records = {r.id: r for r in gallery.sample_records(filled, [c.sample for c in chart.cells])}
    for row in 0, 1:
        names = sorted(records[c.sample].file_name for c in chart.cells if c.row == row)
        assert [Path(name).stem for name in names if "dictated" in name] == [
            f"dictated-{n}" for n in (1, 2, 3)
        ]


def test_the_demo_is_marked_and_kept_apart(filled):
    own = open_workspace(filled.folder.parent)
    assert settings.is_synthetic(filled) and not settings.is_synthetic(own)
    with pytest.raises(InputError, match="own workspace"):
        demo.fill(own)
    assert gallery.list_writers(own) == ([], 0)


@pytest.fixture
def one_writer(monkeypatch):
    monkeypatch.setattr(demo, "known_writing", partial(known_writing, writers=1))


def test_the_manifests_list_files_that_read_back_as_written(tmp_path, one_writer):
    demo.write_files(tmp_path)
    for name, entries in ("known", demo.known_writing()), ("questioned", demo.examples()):
        for source, entry in zip(from_manifest(tmp_path / f"{name}.csv"), entries, strict=True):
            (sample,) = source.load().samples
            labels = source.writer, source.kind, source.details, source.simulation
            assert labels == (entry.writer, entry.kind, entry.details, entry.simulation)
            assert sample.unit == "mm" and sample.channels == entry.sample.channels
            assert sample.y == pytest.approx(entry.sample.y)


def test_a_users_own_manifest_is_never_overwritten(tmp_path, one_writer):
    (tmp_path / "known.csv").write_text("path\nmine.csv\n")
    with pytest.raises(InputError, match="would be lost"):
        demo.write_files(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["known.csv"]
