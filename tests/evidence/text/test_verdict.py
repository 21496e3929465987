from dataclasses import replace

import numpy as np
import pytest

from core.evidence.system import repeat
from tests.evidence.text.writers import METHOD, cautions, changed, item, line, word


def lines(writer, count=3, first=50):
    return [line(writer, n) for n in range(first, first + count)]


def test_the_writer_is_named_with_a_ratio_bounded_by_the_population(lab):
    comparison = lab.search(item(*lines(5))).comparison
    (ratio,) = comparison.ratios
    assert (comparison.outcome, ratio.alternative) == ("candidate", "unrelated")
    assert 1 < ratio.log10_lr <= ratio.log10_upper <= np.log10(24)
    assert "24 writers" in ratio.population


def test_absent_writers_are_not_named(lab):
    found = lab.system.search([item(line(writer)) for writer in range(100, 110)], 1)
    assert {finding.comparison.outcome for finding in found} == {"none"}


def test_a_false_claim_gets_a_ratio_below_one(lab):
    questioned = item(*lines(2))
    comparison = lab.verify(questioned, lab.search(questioned).candidates[12].writer).comparison
    assert comparison.outcome == "none"
    assert comparison.ratios[0].log10_lr < 0


@pytest.mark.parametrize("parts", [[line(3)], [word(3)], [word(3), line(3)], [word(20)]])
def test_a_comparison_is_repeated_without_the_gallery(lab, parts):
    questioned = item(*parts, excluded=frozenset(list(lab.references(3))[:1]))
    found, again = (
        lab.verify(questioned, 3).comparison,
        repeat(METHOD, *lab.frozen(questioned, 3)).comparison,
    )
    assert again.score == pytest.approx(found.score, abs=1e-6)
    assert again.ratios[0].log10_lr == pytest.approx(found.ratios[0].log10_lr, abs=1e-6)
    assert replace(again, score=0, ratios=()) == replace(found, score=0, ratios=())


def test_excluded_references_leave_the_score_and_the_ranking(lab):
    own = list(lab.references(15))
    fewer = lab.search(item(line(15), excluded=frozenset(own[:2]))).comparison
    assert fewer.references == tuple(own[2:])
    assert fewer.score != pytest.approx(lab.search(item(line(15))).comparison.score)
    without = item(line(15), excluded=frozenset(own))
    assert "15" not in [candidate.writer for candidate in lab.search(without).candidates]
    assert lab.verify(without, 15).comparison.outcome == "insufficient"


def test_a_misfit_is_held_out_until_the_examiner_accepts_it(lab):
    spoiled, stranger = lab.enrol([(15, line(9, 60))]), len(lab.known)
    comparison = spoiled.search(item(line(15))).comparison
    assert [held.sample for held in comparison.held_out if held.misfit] == [stranger]
    assert "misfit" in cautions(comparison)
    profile = spoiled.system.scorer.profile("15")
    assert profile.outliers == (stranger,) == (min(profile.fit, key=profile.fit.get),)
    accepted = spoiled.verify(item(line(15), accepted=frozenset([stranger])), 15).comparison
    assert stranger in accepted.references


def test_writing_read_upside_down_gets_no_ratio(lab):
    upright = line(6)
    comparison = lab.verify(item(changed(upright, y=-upright.sample.y)), 6).comparison
    assert (comparison.outcome, comparison.ratios) == ("insufficient", ())
    assert "mirrored" in cautions(comparison)
    assert "mirrored" not in cautions(lab.verify(item(upright), 7).comparison)


def test_known_writing_read_upside_down_is_noticed_too(lab):
    flipped = [(41, changed(writing, y=-writing.sample.y)) for writing in lines(41, 4, 0)]
    assert "mirrored" in cautions(lab.enrol(flipped).verify(item(*lines(41)), 41).comparison)


def test_a_known_file_and_a_short_one_are_cautioned(lab):
    assert "copy" in cautions(lab.search(item(line(6, 0))).comparison)
    assert "little_ink" in cautions(lab.search(item(word(6))).comparison)


def test_a_pool_of_two_writers_is_flagged_and_names_nobody(lab):
    mixed = lab.search(item(*lines(1, 2), *lines(2, 2))).comparison
    assert ("mixed_pool" in cautions(mixed), mixed.outcome, mixed.ratios) == (
        True,
        "insufficient",
        (),
    )
    assert "mixed_pool" not in cautions(lab.search(item(*lines(1, 4))).comparison)


def test_two_items_are_weighed_alike_in_either_order(lab):
    first, second, other = item(*lines(8)), item(*lines(8, first=60)), item(*lines(14))
    same, different = (
        lab.system.pair(first, second).comparison,
        lab.system.pair(first, other).comparison,
    )
    assert same.ratios[0].log10_lr > 0 > different.ratios[0].log10_lr
    assert lab.system.pair(second, first).comparison == same
