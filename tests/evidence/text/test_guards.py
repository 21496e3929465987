"""Material that would otherwise earn a confident ratio which it does not deserve."""

from dataclasses import replace

import pytest

from core.demo.writers import SyntheticWriter
from core.evidence.text.shared_words import words_set_them_apart
from core.ink.details import Details, Writing
from tests.evidence.text.writers import METHOD, cautions, changed, item, line


def test_words_that_nobody_else_wrote_give_no_ratio(lab):
    words = "seven grey boats"
    first, second = (Writing(SyntheticWriter(n).text(words), Details(text=words)) for n in (90, 91))
    result = lab.system.pair(item(first), item(second)).comparison
    assert (result.outcome, result.ratios) == ("insufficient", ())
    assert "say the same" in result.reason


def test_such_words_are_noticed_though_nobody_stated_them(lab):
    first, second = (Writing(SyntheticWriter(n).text("boats")) for n in (90, 91))
    result = lab.system.pair(item(first), item(second)).comparison
    assert (result.outcome, result.ratios) == ("insufficient", ())
    assert "say the same" in result.reason


def test_words_that_the_others_wrote_too_do_not_set_two_sides_apart():
    said, other = "the quick brown fox jumps over", "pack my box with five dozen"

    def copies(words, *writers):
        return [SyntheticWriter(writer).text(words, n) for writer in writers for n in range(3)]

    questioned, known = copies(said, 1)[:1], copies(said, 2)
    assert words_set_them_apart(questioned, known, copies(other, 3, 4, 5))
    assert not words_set_them_apart(questioned, known, copies(said, 3, 4, 5))
    assert not words_set_them_apart(questioned, copies(other, 2), copies(other, 3))


@pytest.mark.parametrize("stated", [False, True])
@pytest.mark.parametrize("left_out", ["nothing", "the copy", "the rest"])
def test_one_copy_among_other_known_text_gives_no_ratio(lab, stated, left_out):
    words = "seven grey boats lay in the harbour"
    details = Details(text=words * stated)
    copy, questioned = (Writing(SyntheticWriter(20).text(words, n), details) for n in (1, 2))
    assert lab.verify(item(questioned), 20).comparison.ratios
    lab = lab.enrol([(20, copy)])
    *rest, last = lab.references(20)
    excluded = {"nothing": [], "the copy": [last], "the rest": rest}[left_out]
    result = lab.verify(item(questioned, excluded=frozenset(excluded)), 20).comparison
    assert (result.outcome, result.ratios) == ("insufficient", ())
    assert "say the same" in result.reason


def test_two_items_that_are_both_upside_down_give_no_ratio(lab):
    first, second = (changed(w, y=-w.sample.y) for w in (line(90), line(91)))
    result = lab.system.pair(item(first), item(second)).comparison
    assert (result.outcome, "mirrored" in cautions(result)) == ("insufficient", True)


def test_a_trimmed_copy_is_noticed_even_of_an_excluded_sample(lab):
    sample_id, known = next(iter(lab.references(5).items()))
    trimmed = replace(known.sample.subset(known.sample.stroke > 0), sha256="")
    questioned = item(Writing(trimmed), excluded=frozenset({sample_id}))
    assert "copy" in cautions(lab.verify(questioned, 5).comparison)


def test_slow_writing_raises_a_caution(lab):
    usual = line(5)
    slow = changed(usual, time=3 * usual.sample.time)
    assert "slow_or_tremulous" in cautions(lab.verify(item(slow), 5).comparison)
    assert "slow_or_tremulous" not in cautions(lab.verify(item(usual), 5).comparison)


def test_a_new_candidate_calls_for_a_refit_but_a_new_sample_does_not(lab):
    assert METHOD.is_outgrown(lab.model, lab.enrol([(99, line(99))]).gallery)
    assert not METHOD.is_outgrown(lab.model, lab.enrol([(5, line(5))]).gallery)
