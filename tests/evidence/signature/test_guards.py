"""Material that would otherwise earn a confident ratio which it does not deserve."""

from dataclasses import replace

import numpy as np
import pytest

from core.demo.writers import SyntheticWriter
from core.errors import InputError
from core.ink.sample import Sample
from tests.evidence.signature import alterations as alter
from tests.evidence.signature.conftest import Laboratory, codes, item, later, signatures


def verified(known, *questioned):
    return Laboratory.of({"w": known}).system.verify(item(*questioned), "w").comparison


def test_a_simulation_cannot_hide_in_a_pool():
    result = verified(signatures(3), later(3), later(3, 21), SyntheticWriter(3).simulation())
    assert (result.outcome, result.ratios) == ("insufficient", ())
    assert "mixed_pool" in codes(result)


def test_a_forgery_among_three_cannot_vouch_for_another():
    known = [*signatures(3, 2), SyntheticWriter(3).simulation()]
    for n in (1, 2, 3):
        assert verified(known, SyntheticWriter(3).simulation(n)).outcome != "candidate"
    assert verified(known, later(3)).outcome == "candidate"


def test_one_poor_recording_does_not_cost_the_others_their_channels():
    poor = alter.without(later(3, 30), "time", "pressure")
    result = verified([*signatures(3), poor], later(3))
    assert [held.sample for held in result.held_out] == [6]
    assert result.score == verified(signatures(3), later(3)).score


def test_straight_lines_get_no_ratio():
    def dash(slope):
        along = np.linspace(0, 1, 40)
        stroke, contact = np.zeros(40, int), np.ones(40, bool)
        return Sample(x=along, y=slope * along, time=along, stroke=stroke, contact=contact)

    result = verified([dash(0.1), dash(0.12)], dash(0.11))
    assert (result.outcome, result.ratios) == ("insufficient", ())


def test_two_signatures_in_one_file_are_no_copies():
    known = signatures(3)
    assert "copy" not in codes(verified(known, replace(later(3), sha256=known[0].sha256)))


def test_validation_never_scores_a_copy_against_itself():
    twice = {str(n): [s := later(n), replace(s, x=s.x + 5, sha256="")] for n in (1, 2)}
    with pytest.raises(InputError):
        Laboratory.of(twice).trials()
