"""What the hand did not cause must not count against the writer, nor for an imitator."""

from dataclasses import replace

import numpy as np
import pytest

from core.demo.writers import SyntheticWriter
from core.ink.details import Details, Writing
from core.ink.gallery import Gallery, Item
from tests.evidence.signature import alterations as alter
from tests.evidence.signature.conftest import codes, compare, item, later, signatures, system_of

SLIPS = (alter.with_a_stray_point, alter.with_a_spike, alter.with_a_tap, alter.with_a_rest)


@pytest.fixture
def verify(laboratory):
    return lambda sample: laboratory.system.verify(item(sample), "w3").comparison


def left_out(result, length, **which):
    flags = np.zeros(length, bool)
    for omitted in result.omitted:
        if all(getattr(omitted, name) == value for name, value in which.items()):
            for start, stop in omitted.runs:
                flags[start:stop] = True
    return flags


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_left_out_and_named(verify, slip):
    result = verify(slip(later(3)))
    assert result.outcome == "candidate"
    assert result.score == pytest.approx(verify(later(3)).score, abs=2)
    assert "left out" in result.adjustments[0] and result.omitted[0].part == 0
    assert verify(slip(SyntheticWriter(3).simulation())).outcome == "possible_simulation"


@pytest.mark.parametrize(
    "how",
    [
        {"edit": lambda rows: rows[::-1]},
        {"edit": lambda rows: [*rows, [0] * len(rows[0])]},
        {"time": lambda seconds: seconds.round(1), "heading": "time_s"},
    ],
)
def test_a_careless_file_does_not_count_against_the_writer(verify, how):
    assert verify(alter.through_a_file(later(3), **how)).outcome == "candidate"


@pytest.mark.parametrize(("start", "stop", "words"), [(0, 0.6, "the first"), (0.4, 1, "the last")])
def test_a_part_is_compared_with_the_same_part_of_the_known(laboratory, verify, start, stop, words):
    result = verify(alter.stretch(later(3), start, stop))
    assert result.outcome == "candidate" and words in " ".join(result.adjustments)
    for key, known in laboratory.references("w3").items():
        unused = left_out(result, len(known.sample), sample=key)[known.sample.contact]
        share = np.arange(len(unused)) / len(unused)
        assert np.mean(unused == ((share < start) | (share >= stop))) > 0.85
    imitated = alter.stretch(SyntheticWriter(3).simulation(), start, stop)
    assert verify(imitated).outcome != "candidate"


def test_of_two_signatures_in_one_recording_one_is_compared(verify):
    twice = alter.signed_twice(later(3), later(3, 21))
    result = verify(twice)
    assert result.outcome == "candidate"
    assert left_out(result, len(twice), part=0).mean() == pytest.approx(0.5, abs=0.1)


def test_another_signature_gets_no_ratio(verify):
    result = verify(later(5))
    assert (result.outcome, result.ratios) == ("none", ())
    assert "cannot be compared" in result.reason


@pytest.mark.parametrize(
    ("edit", "change"),
    [
        (lambda sample: alter.stretch(sample, 0, 0.9), "cut short"),
        (alter.warped, "distorted"),
        (alter.at_even_speed, "retimed"),
        (lambda sample: alter.at_rate(alter.turned(sample, 25), 125), "turned by 25°"),
    ],
)
def test_an_edited_copy_is_found_with_what_was_changed(verify, edit, change):
    assert change in verify(replace(edit(signatures(3)[2]), sha256="")).copy_notice


def test_a_reference_enrolled_again_at_another_rate_counts_once():
    (known,) = signatures(3, 1)
    twice = compare(item(later(3)), [known, alter.at_rate(known, 125)])
    assert (twice.references, twice.score) == ((0,), compare(item(later(3)), [known]).score)


def test_the_range_holds_the_ratio_without_each_reference():
    known, questioned = signatures(3, 3), item(alter.without(later(3), "time"))
    low, high = compare(questioned, known).ratios[0].log10_range
    for at in range(3):
        fewer = compare(questioned, known[:at] + known[at + 1 :])
        assert low - 0.1 <= fewer.ratios[0].log10_lr <= high + 0.1


@pytest.mark.parametrize(("day", "set_aside"), [("2020-02-01", True), ("2024-02-01", False)])
def test_the_known_signature_nearest_in_date_is_never_set_aside(day, set_aside):
    known = [Writing(sample, Details(date="2020-01-01")) for sample in signatures(3, 5)]
    known.append(Writing(SyntheticWriter(3).simulation(4), Details(date="2024-01-01")))
    system = system_of(Gallery.of(known, ["w"] * 6))
    result = system.verify(Item((Writing(later(3), Details(date=day)),)), "w").comparison
    assert any(held.misfit for held in result.held_out) == set_aside


def test_a_finger_is_named_as_material_that_no_corpus_covers(laboratory):
    finger = Item((Writing(later(3), Details(instrument="finger")),))
    assert "uncovered_material" in codes(laboratory.system.verify(finger, "w3").comparison)
