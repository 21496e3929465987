"""Material that would otherwise earn a confident ratio which it does not deserve."""

from dataclasses import replace

import pytest

from core.demo.writers import SyntheticWriter
from core.ink.details import Details, Writing
from tests.evidence.text.writers import cautions, changed, item, line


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


WORDS = "seven grey boats lay in the harbour"


def copy_by(writer, n=1, stated=False):
    return Writing(SyntheticWriter(writer).text(WORDS, n), Details(text=WORDS * stated))


@pytest.mark.parametrize("stated", [False, True])
def test_dictated_copies_stay_out_of_the_score_and_the_other_writing_earns_a_ratio(lab, stated):
    dictated = lab.enrol([(20, copy_by(20, n, stated)) for n in (1, 2)])
    questioned = item(copy_by(20, 3, stated))
    before, after = (each.verify(questioned, 20).comparison for each in (lab, dictated))
    assert after.references == before.references
    assert [held.sample for held in after.held_out] == list(dictated.references(20))[-2:]
    assert after.score == pytest.approx(before.score, rel=0.05)  # the gallery's centre has moved
    assert after.outcome == "candidate"
    assert dictated.search(questioned).comparison.score == after.score


@pytest.mark.parametrize("stated", [False, True])
def test_dictated_copies_alone_give_a_score_and_no_ratio(lab, stated):
    result = lab.enrol([(50, copy_by(50, 1, stated))]).verify(item(copy_by(50, 2, stated)), 50)
    assert (result.comparison.outcome, result.comparison.ratios) == ("insufficient", ())
    assert "say the same" in result.comparison.reason
    assert result.comparison.score > 2


def test_words_that_the_population_wrote_too_stay_in_the_score(lab):
    everybody = lab.enrol([(writer, copy_by(writer)) for writer in range(1, 25)])
    result = everybody.verify(item(copy_by(20, 2)), 20).comparison
    assert (result.outcome, result.held_out) == ("candidate", ())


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
