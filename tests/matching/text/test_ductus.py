from dataclasses import replace

import numpy as np

from core.demo.writers import SyntheticWriter
from core.matching.text.ductus import likeness_in_words

SAID, OTHER = "the quick brown fox jumps over", "pack my box with five dozen"


def folded(sample):
    """With its second half moved to a line of its own, far below."""
    later = sample.stroke >= sample.stroke_count // 2
    back = sample.x[later.argmax()] - sample.x[0]
    return replace(sample, x=sample.x - back * later, y=sample.y - back / 2 * later)


def test_the_words_are_found_whatever_the_hand_the_layout_or_the_place_in_the_line():
    asked = SyntheticWriter(1).text(SAID)
    copy, own_other = SyntheticWriter(2).text(SAID), SyntheticWriter(1).text(OTHER)
    within = SyntheticWriter(1).text(f"and then {SAID} a log", 1)
    found = likeness_in_words([copy, folded(copy), within, own_other], [asked]) >= 1
    assert found.tolist() == [True, True, True, False]


def test_a_dot_repeats_nothing():
    sample = SyntheticWriter(1).text(SAID)
    dot = replace(sample, x=np.zeros(len(sample)), y=np.zeros(len(sample)))
    assert not likeness_in_words([dot], [sample]).any()
    assert not likeness_in_words([sample], [dot]).any()
