"""Grouping text. It is here to share this folder's fitted gallery."""

from functools import partial

from core.demo.writers import SyntheticWriter
from core.grouping.heap import Heap
from core.grouping.texts import TextTrees
from core.progress import silent
from tests.evidence.text.writers import line, on_another_pad

WORDS = "leave the papers at my door before the morning"


def grouped(lab, samples):
    return Heap(samples, "text", partial(TextTrees, scorer=lab.system.scorer), silent).grouping


def test_texts_are_grouped_by_hand_where_a_population_fits_them(lab):
    fitting = [line(writer, n) for writer in (90, 91) for n in range(50, 54)]
    foreign = [on_another_pad(line(90, n)) for n in (54, 55)]
    grouping = grouped(lab, [writing.sample for writing in (*fitting, *foreign)])
    assert [group.members for group in grouping.groups(-2)] == [
        (0, 1, 2, 3),
        (4, 5, 6, 7),
        (8,),
        (9,),
    ]
    assert "It has too few for 2 of them" in grouping.notes[0]
    assert grouping.error_at(0).one_hand > 0


def test_the_same_words_are_not_taken_for_one_hand(lab):
    grouping = grouped(lab, [SyntheticWriter(writer).text(WORDS) for writer in range(90, 98)])
    assert [group.number for group in grouping.groups(-1)] == [None] * 8
    assert "repeat the words of others" in grouping.notes[0]
