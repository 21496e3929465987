from dataclasses import replace

import numpy as np

from core.demo.writers import SyntheticWriter
from core.matching.text.ductus import ductus, nearest_distances

SAID, OTHER = "the quick brown fox jumps over", "pack my box with five dozen"


def folded(sample):
    """With its second half moved to a line of its own, far below."""
    later = sample.stroke >= sample.stroke_count // 2
    back = sample.x[later.argmax()] - sample.x[0]
    return replace(sample, x=sample.x - back * later, y=sample.y - back / 2 * later)


def test_the_words_count_for_more_than_the_hand_or_the_layout():
    asked = SyntheticWriter(1).text(SAID)
    copy, own_other = SyntheticWriter(2).text(SAID), SyntheticWriter(1).text(OTHER)
    known = [ductus(sample) for sample in (asked, copy, folded(copy), own_other)]
    itself, copied, refolded, other = nearest_distances(known, [ductus(asked)])
    assert abs(itself) < 1e-4
    assert max(copied, refolded) < 0.85 * other


def test_a_dot_has_none():
    sample = SyntheticWriter(1).text(SAID)
    assert ductus(replace(sample, x=np.zeros(len(sample)), y=np.zeros(len(sample)))) is None
