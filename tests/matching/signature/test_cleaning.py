import numpy as np
import pytest

from core.demo.writers import SyntheticWriter
from core.matching.signature.accidents import ACCIDENTS
from core.matching.signature.cleaning import clean
from core.matching.signature.counterpart import as_a_part
from tests.evidence.signature import alterations as alter

SIGNATURE, ANOTHER = (SyntheticWriter(3).signature(n) for n in (0, 1))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("accident", ACCIDENTS)
def test_no_point_is_moved_and_each_is_kept_or_accounted_for(accident, seed):
    sample = accident(SyntheticWriter(seed).signature(0).ink(), np.random.default_rng(seed))
    cleaned = clean(sample)
    assert np.array_equal(cleaned.sample.x, sample.x[cleaned.points])
    assert np.array_equal(cleaned.sample.y, sample.y[cleaned.points])
    assert sorted(np.concatenate([cleaned.points, *cleaned.left_out.values()])) == [
        *range(len(sample))
    ]
    assert (np.diff(cleaned.sample.time) > 0).all()


def test_a_spike_goes_and_its_stroke_stays_unbroken():
    cleaned, plain = clean(alter.with_a_spike(SIGNATURE)), clean(SIGNATURE.ink())
    assert set(plain.points) - set(cleaned.points) == {len(SIGNATURE.ink()) // 2}
    assert cleaned.sample.stroke_count == plain.sample.stroke_count


def test_a_rest_of_a_second_adds_nothing():
    added = clean(alter.with_a_rest(SIGNATURE)).sample.time[-1] - clean(SIGNATURE).sample.time[-1]
    assert added == pytest.approx(0, abs=0.05)


def test_a_selection_is_found_in_another_signature_of_any_size():
    selection, whole = alter.scaled(alter.stretch(SIGNATURE, 0.2, 0.7), 3), ANOTHER.ink()
    share = as_a_part(clean(selection), [clean(whole)]).known[0].points / len(whole)
    assert (share[0], share[-1]) == pytest.approx((0.2, 0.7), abs=0.06)
