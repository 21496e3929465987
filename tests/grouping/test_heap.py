from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from core.demo.collection import heap_of_forms
from core.demo.writers import SyntheticWriter
from core.errors import InputError
from core.grouping.hand_model import shipped
from core.grouping.heap import MOST_SAMPLES, Heap
from core.grouping.overlay import laid_over
from core.grouping.signatures import SignatureTrees
from core.progress import silent
from tests.grouping.edits import EDITS, edited, jittered, turned

SIGNER = SyntheticWriter(3)
OTHERS = [SyntheticWriter(seed).signature(n) for seed in (3, 5, 6) for n in range(1, 5)]


def grouped(samples):
    return Heap(samples, "signature", partial(SignatureTrees, model=shipped()), silent).grouping


def test_the_demos_forms_fall_into_their_true_hands_in_any_order():
    forms = heap_of_forms()
    for order in (forms, forms[::-1]):
        grouping = grouped([form.sample for form in order])
        hands = [(form.writer, form.truth * form.simulation) for form in order]
        assert sorted(len(group.members) for group in grouping.groups()) == [1, 1, 4, 4, 6, 6]
        assert all(len({hands[m] for m in group.members}) == 1 for group in grouping.groups())
        assert all(len({hands[m][0] for m in tree.members}) == 1 for tree in grouping.trees)
        assert (len(grouping.trees), len(grouping.copy_of)) == (4, 3)


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_copy_is_found_and_no_other(edit):
    original = SIGNER.signature(0)
    copy = edited(original, [edit], np.random.default_rng(0))
    assert grouped([copy, *OTHERS, original]).copy_of == {len(OTHERS) + 1: 0}


def test_many_copies_of_each_of_two_edits_are_one_set():
    rng = np.random.default_rng(0)
    masters = [edited(SIGNER.signature(0), [jittered, edit], rng) for edit in (turned, jittered)]
    copies = [edited(master, [], rng) for master in masters for _ in range(12)]
    assert grouped(copies).copy_of == dict.fromkeys(range(1, 24), 0)


def test_a_turned_copy_is_laid_back_on_its_original():
    original = SIGNER.signature(0).ink()
    back = laid_over(original, edited(original, [turned], np.random.default_rng(0)))
    assert np.hypot(back.x - original.x, back.y - original.y).max() < 0.01


def test_odd_recordings_stop_nothing():
    ink = SIGNER.signature(7).ink()
    dot = ink.subset(np.arange(len(ink)) < 2)
    dash = replace(ink, y=0 * ink.y, x=np.arange(len(ink), dtype=float))
    untimed = replace(SIGNER.signature(8), time=None)
    unpressed = replace(SIGNER.signature(9), pressure=None)
    grouping = grouped([dot, dash, untimed, unpressed, *OTHERS[:4], dot])
    assert (grouping.too_little, grouping.copy_of) == ((0, 8), {8: 0})
    assert grouping.groups()[0].members[-4:] == (4, 5, 6, 7)
    assert "several devices" in grouping.notes[0]
    assert [group.number for group in grouped([ink]).groups()] == [None]


def test_too_large_a_heap_is_refused():
    with pytest.raises(InputError, match="20,000"):
        grouped(OTHERS[:1] * (MOST_SAMPLES + 1))
