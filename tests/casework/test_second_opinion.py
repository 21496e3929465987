from dataclasses import replace

import pytest

from core.casework.cases import second_opinion as module
from core.casework.cases.examination import examine
from core.casework.cases.second_opinion import second_opinion
from core.casework.gallery.enrolment import enrol
from core.casework.workspace import Workspace
from core.errors import InputError
from tests.casework.material import enrolled, examined, known, questioned_item


@pytest.fixture(scope="module")
def searched(tmp_path_factory):
    workspace = Workspace.at(tmp_path_factory.mktemp("laboratory"))
    codes = enrolled(workspace, range(1, 6))
    enrol(workspace, known([6]), population=True)
    return workspace, codes, examined(workspace, seed=2)


@pytest.mark.parametrize("method", ["kutzner", "hasan"])
def test_ranks_the_writer_first_and_its_shap_values_add_up_repeatably(searched, method):
    workspace, codes, result = searched
    opinion = second_opinion(workspace, result, method)
    assert opinion.candidates[0].writer == codes[2]
    assert {candidate.writer for candidate in opinion.candidates} == set(codes.values())
    explained = opinion.explanation
    total = explained.base + sum(term.value for term in explained.contributions)
    assert total == pytest.approx(opinion.candidates[0].score, abs=1e-4)
    assert second_opinion(workspace, result, method) == opinion


def test_across_devices_pressure_and_angles_are_left_out(searched):
    workspace, _, result = searched
    other_device = replace(result, comparison=replace(result.comparison, same_device=False))
    assert second_opinion(workspace, result, "hasan").features_used == 28
    assert second_opinion(workspace, other_device, "hasan").features_used == 16


def test_a_large_gallery_is_cut_down_around_the_leaders_and_says_so(searched, monkeypatch):
    workspace, _, result = searched
    monkeypatch.setattr(module, "MOST_WRITERS", 3)
    opinion = second_opinion(
        workspace, replace(result, candidates=result.candidates[:2]), "kutzner"
    )
    assert len(opinion.candidates) == 3
    assert {c.writer for c in opinion.candidates} > {c.writer for c in result.candidates[:2]}
    assert "3 of the 6 writers" in opinion.notes[0]


def test_an_enrolled_copy_of_the_questioned_file_is_no_reference(searched):
    workspace, _, _ = searched
    result = examine(workspace, questioned_item(workspace, seed=2, number=0).id)
    assert second_opinion(workspace, result, "kutzner").candidates[0].score < -0.01


def test_one_writer_is_too_few(tmp_path):
    workspace = Workspace.at(tmp_path / "small")
    enrolled(workspace, [1])
    with pytest.raises(InputError, match="at least two"):
        second_opinion(workspace, examined(workspace), "hasan")
