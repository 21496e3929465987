from dataclasses import replace

import numpy as np
import pytest

from core.casework import cases, gallery
from core.casework.cases import examination, items
from core.casework.cases.examination import examine
from core.casework.cases.screening import Request, screen
from core.casework.gallery import curation, erasure
from core.casework.gallery.enrolment import enrol
from core.errors import ConflictError, InputError
from core.evidence.ranges import item_ranges
from core.evidence.signature.method import SignatureMethod
from core.evidence.variation import natural_variation
from core.formats.options import ReadOptions, TableProfile
from core.formats.source import Source
from core.records import Exclusion, Pin
from tests.casework.material import actions, enrolled, examined, known, questioned_item, source
from tests.formats.files import as_csv, looped_rows


@pytest.fixture
def codes(either_workspace):
    return enrolled(either_workspace)


def test_a_result_outlasts_changes_to_the_gallery(either_workspace, codes):
    workspace = either_workspace
    result = examined(workspace)
    assert result.writer == codes[1]
    assert not examination.gallery_has_changed(workspace, result)

    enrol(workspace, known((1, 4), 8))
    record = gallery.samples_of(workspace, codes[1])[0]
    curation.amend_sample(workspace, record, replace(record, writer=codes[2]))
    erasure.erase_writer(workspace, codes[3])

    assert examination.get_examination(workspace, result.id) == result
    assert examination.gallery_has_changed(workspace, result)
    explained = examination.explanation(workspace, result)
    assert explained.score == pytest.approx(result.comparison.score, abs=1e-6)
    assert examine(workspace, result.item.id).comparison.score != result.comparison.score
    assert len(examination.examinations_of(workspace, result.item.case)) == 2


def test_asking_twice_logs_once_and_every_search_is_counted(either_workspace, codes):
    result = examined(either_workspace)
    noted = replace(result.item.parts[0], pins=(Pin(3, "hesitates"),))
    items.amend_item(either_workspace, result.item, items.with_part(result.item, 0, noted))
    assert examine(either_workspace, result.item.id) == result
    assert actions(either_workspace).count("examined") == 1

    (outside,) = screen(either_workspace, [Request([source(1, 9)])], top=10)
    assert (outside.candidates, outside.comparison) == (result.candidates, result.comparison)
    examine(either_workspace, result.item.id, writer=codes[2])
    assert examination.searches_run(either_workspace, result.item) == 3


def test_a_new_version_of_the_method_answers_afresh(either_workspace, codes, monkeypatch):
    before = examined(either_workspace)
    monkeypatch.setattr(SignatureMethod, "version", SignatureMethod.version + 1)
    either_workspace.cache.forget_galleries("signature")
    after = examine(either_workspace, before.item.id)
    assert after.id != before.id and after.method_version == before.method_version + 1


def test_the_runner_up_is_explained_by_its_own_score(either_workspace, codes):
    result = examined(either_workspace)
    second = result.candidates[1]
    explained = examination.explain_candidate(either_workspace, result, second.writer)
    assert explained.score == pytest.approx(second.score, abs=1e-6)


def test_an_excluded_reference_needs_a_reason_and_is_left_out(either_workspace, codes):
    item = questioned_item(either_workspace)
    with pytest.raises(InputError, match="reason"):
        items.amend_item(
            either_workspace, item, replace(item, excluded_references=(Exclusion(2, " "),))
        )
    edited = replace(item, excluded_references=(Exclusion(2, "disputed"),))
    items.amend_item(either_workspace, item, edited)
    assert set(examine(either_workspace, item.id).comparison.references) == {1, 3, 4}


def test_a_selection_reaches_the_engine_and_spares_the_original(either_workspace):
    item = questioned_item(either_workspace)
    (whole,) = items.whole_samples(either_workspace, item)
    selected = items.with_part(item, 0, replace(item.parts[0], selected=((10, 30),)))
    item = items.amend_item(either_workspace, item, selected)
    (compared,) = items.engine_item(either_workspace, item).parts
    assert compared.sample.x.tolist() == whole.x[10:30].tolist()
    assert len(items.whole_samples(either_workspace, item)[0]) == len(whole)


def test_a_part_can_be_read_again_with_y_flipped(either_workspace):
    item = questioned_item(either_workspace)
    (before,) = items.whole_samples(either_workspace, item)
    options = replace(items.read_options(either_workspace, item.parts[0].sample), y_axis="down")
    (after,) = items.whole_samples(
        either_workspace, items.read_again(either_workspace, item, 0, options)
    )
    assert after.y - after.y[0] == pytest.approx(before.y[0] - before.y)


def test_a_mapping_that_renumbers_the_strokes_waits_for_exclusions_to_be_cleared(either_workspace):
    data = as_csv(looped_rows())
    case = cases.start_case(either_workspace)
    item = items.add_item(either_workspace, case.id, [Source("a.csv", lambda: data)])
    marked = replace(item, parts=(replace(item.parts[0], excluded_strokes=(0,)),))
    one_stroke = ReadOptions(table=TableProfile(x="x_mm", y="y_mm"))
    with pytest.raises(InputError, match="other strokes"):
        items.read_again(either_workspace, marked, 0, one_stroke)


def test_pooling_keeps_an_item_that_was_examined(either_workspace, codes):
    first = examined(either_workspace).item
    second = items.add_item(either_workspace, first.case, [source(1, 8)])
    (pool,) = items.regroup(either_workspace, [first.id, second.id], pooled=True)
    assert pool.parts == first.parts + second.parts
    assert [item.label for item in items.items_of(either_workspace, first.case)] == ["Q1", "Q3"]
    with pytest.raises(ConflictError, match="Q1 has been examined"):
        items.remove_item(either_workspace, first.id)


def test_two_signatures_are_weighed_with_no_gallery(either_workspace):
    first = questioned_item(either_workspace)
    same, other = (items.add_item(either_workspace, first.case, [source(n, 8)]) for n in (1, 2))
    alike, unlike = (examine(either_workspace, first.id, other_item=i.id) for i in (same, other))
    assert alike.comparison.ratios[0].log10_lr > 0
    assert (unlike.comparison.outcome, unlike.comparison.ratios) == ("none", ())
    assert "rests on 1 sample on one side" in str(alike.comparison.cautions)


def test_undoing_an_edit_gives_a_new_result_that_stands(either_workspace, codes):
    first = examined(either_workspace)
    edited = items.amend_item(either_workspace, first.item, replace(first.item, same_device=False))
    second = examine(either_workspace, edited.id)
    items.amend_item(either_workspace, edited, first.item)
    third = examine(either_workspace, edited.id)
    assert (third.id > second.id, third.comparison) == (True, first.comparison)


def test_a_pair_is_outdated_by_an_edit_of_its_second_item(either_workspace, codes):
    first = questioned_item(either_workspace)
    second = items.add_item(either_workspace, first.case, [source(1, 8)])
    result = examine(either_workspace, first.id, other_item=second.id)
    items.amend_item(either_workspace, second, replace(second, same_device=False))
    assert examination.item_has_changed(either_workspace, result)


def test_what_a_result_shows_is_stored_with_it(either_workspace, codes, monkeypatch):
    result = examined(either_workspace)
    for engine in ("core.evidence.variation.correspondence", "core.evidence.ranges.measure"):
        monkeypatch.setattr(engine, None)
    monkeypatch.setattr(SignatureMethod, "explain", None)
    explained = examination.explanation(either_workspace, result)
    assert explained.score == result.comparison.score
    (questioned,) = items.engine_item(either_workspace, result.item).parts
    known = examination.references_of(either_workspace, result)

    ranges = item_ranges(
        [questioned], "signature", known, same_device=True, stored=explained.measured
    )
    width = next(found for found in ranges if found.measurement.name == "width")
    assert width.known == pytest.approx([np.ptp(w.sample.ink().x) for w in known.values()])
    samples = {sample: writing.sample for sample, writing in known.items()}
    speed = natural_variation(
        questioned.sample, samples, same_device=True, stored=explained.counterparts_of(0)
    )["speed"]
    assert speed.known.keys() == known.keys()
