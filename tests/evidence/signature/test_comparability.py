import re
from dataclasses import replace

import numpy as np
import pytest

from core.demo.writers import SyntheticWriter
from tests.evidence.signature import alterations as alter
from tests.evidence.signature.conftest import Laboratory, codes, compare, item, later, signatures


@pytest.fixture
def verify(laboratory):
    return lambda sample, **more: laboratory.system.verify(item(sample, **more), "w3").comparison


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (alter.mirrored, "mirrored"),
        (alter.without_pauses, "pauses"),
        (alter.as_on_a_web_pad, "coarser sampling"),
        (lambda sample: alter.scaled(sample, 4), "times the size"),
        (lambda sample: replace(sample, pressure=sample.pressure / 1024), "another scale"),
        (lambda sample: alter.without(sample, "time"), "only shape"),
    ],
)
def test_circumstance_does_not_exclude_the_writer_and_is_reported(verify, change, said):
    result = verify(change(later(3)))
    assert result.outcome == "candidate"
    assert said in " ".join(result.adjustments)


@pytest.mark.parametrize(
    ("degrees", "way"), [(20, "anticlockwise"), (-30, "clockwise"), (160, "anticlockwise")]
)
def test_a_rotation_is_estimated_and_undone(verify, degrees, way):
    result = verify(alter.turned(later(3), degrees))
    angle, direction = re.search(r"(\d+)° (\w+)", " ".join(result.adjustments)).groups()
    assert (result.outcome, direction) == ("candidate", way)
    assert int(angle) == pytest.approx(abs(degrees), abs=6)


def test_a_mirror_image_raises_a_caution(verify):
    assert "mirrored" in codes(verify(alter.mirrored(later(3))))


def test_initials_get_a_score_but_no_ratio(verify):
    result = verify(alter.initials(later(3)))
    assert (result.outcome, result.ratios) == ("insufficient", ())
    assert result.score is not None and "too little in common" in result.reason


def test_position_and_clock_origin_do_not_matter(verify):
    assert verify(alter.scaled(later(3), 1)).score == pytest.approx(
        verify(later(3)).score, abs=1e-3
    )


def test_across_devices_pressure_is_ignored_and_the_ratio_bounded(verify):
    sample = later(3)
    result = verify(sample, same_device=False)
    assert "different_devices" in codes(result)
    assert [ratio.log10_lr for ratio in result.ratios] == [1, 1]
    reversed_pressure = replace(sample, pressure=sample.pressure[::-1].copy())
    assert verify(reversed_pressure, same_device=False).score == result.score
    assert verify(reversed_pressure).score < verify(sample).score


def test_a_signature_is_scored_within_its_own_form():
    known = signatures(1, 2) + signatures(2, 8)
    result = compare(item(later(1)), known)
    assert (result.outcome, result.references) == ("candidate", (0, 1))
    assert result.score == compare(item(later(1)), known[:2]).score
    assert not any(held.misfit for held in result.held_out)


def test_a_forgery_among_the_known_is_held_out_until_vouched_for():
    known = [*signatures(3, 5), SyntheticWriter(3).simulation(4)]
    laboratory = Laboratory.of({"w": known})
    result = laboratory.system.verify(item(later(3)), "w").comparison
    assert [(held.sample, held.misfit) for held in result.held_out] == [(5, True)]
    assert "misfit" in codes(result)
    assert laboratory.system.scorer.profile("w").outliers == (5,)
    vouched = laboratory.system.verify(item(later(3), accepted=frozenset([5])), "w").comparison
    assert not any(held.misfit for held in vouched.held_out)


def test_a_likeness_to_the_misfit_alone_is_no_exclusion():
    result = compare(item(later(2)), [*signatures(1, 5), signatures(2, 1)[0]])
    assert (result.outcome, result.ratios) == ("insufficient", ())


def test_a_duplicate_reference_does_not_narrow_the_writer_s_variation():
    known = signatures(1, 2)
    doubled = compare(item(later(1)), [*known, alter.scaled(known[0], 1)])
    assert doubled.score == compare(item(later(1)), known).score


def test_copies_tracings_and_slow_writing_raise_cautions(verify):
    known = signatures(3)[0]
    assert "copy" in codes(verify(alter.scaled(known, 1.1)))
    edited = replace(
        known.subset(np.arange(len(known)) != np.flatnonzero(known.contact)[30]), sha256=""
    )
    assert codes(verify(edited)) == {"copy"}
    assert "slow_or_tremulous" in codes(verify(replace(later(3), time=2 * later(3).time)))
    assert "little_ink" in codes(verify(alter.initials(later(3), 0.1)))
