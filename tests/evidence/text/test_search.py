from dataclasses import replace

import numpy as np
import pytest

from core.formats.read import read_samples
from core.ink.details import Writing
from core.matching.text import cohort
from core.matching.text.pieces import thinned
from tests.evidence.text.writers import (
    DOT,
    Laboratory,
    cautions,
    changed,
    item,
    line,
    word,
)


def scores(finding):
    return {candidate.writer: candidate.score for candidate in finding.candidates}


def as_file(sample, unit, per_mm, clock, per_second, shift=0.0):
    ink = sample.ink()
    columns = (
        ink.stroke,
        ink.x * per_mm + shift,
        ink.y * per_mm - shift,
        ink.time * per_second + shift,
    )
    rows = (",".join(f"{value:.12g}" for value in row) for row in zip(*columns, strict=True))
    text = "\n".join((f"stroke,x_{unit},y_{unit},time_{clock}", *rows))
    return Writing(read_samples(text.encode(), "line.csv")[0])


def test_new_words_find_their_writers_and_strangers_centre_on_zero(lab):
    found = list(lab.system.search([item(line(writer)) for writer in range(1, 13)], 24))
    assert [finding.candidates[0].writer for finding in found] == [str(w) for w in range(1, 13)]
    assert np.mean([c.score for f in found for c in f.candidates[1:]]) == pytest.approx(0, abs=0.01)


def test_clock_position_and_declared_unit_leave_scores_unchanged(lab):
    sample = line(3).sample
    plain = scores(lab.search(item(as_file(sample, "mm", 1, "s", 1))))
    for other in (as_file(sample, "mm", 1, "s", 1, 4321.5), as_file(sample, "cm", 0.1, "ms", 1000)):
        assert scores(lab.search(item(other))) == pytest.approx(plain, abs=1e-3)


@pytest.mark.parametrize(
    "change",
    [
        thinned,
        lambda s: replace(s, x=1.5 * s.x, y=1.5 * s.y),
        lambda s: replace(s, time=None),
        lambda s: replace(s, pressure=None, azimuth=None, altitude=None),
    ],
    ids=["half the rate", "larger", "no time", "no pressure"],
)
def test_altered_writing_still_finds_its_writer(lab, change):
    parts = [Writing(change(line(5, n).sample)) for n in (50, 51)]
    assert lab.leader(item(*parts)) == 5


def test_pressure_and_size_count_only_on_one_device(lab):
    pixels = changed(line(5), unit="px", format="another pad")
    harder = changed(
        pixels, pressure=pixels.sample.pressure**2, x=2 * pixels.sample.x, y=2 * pixels.sample.y
    )
    first, second = (lab.verify(item(writing), 5).comparison for writing in (pixels, harder))
    assert first.score == pytest.approx(second.score, abs=1e-4)
    assert "different_devices" in cautions(first)
    assert first.ratios[0].log10_upper <= 1
    vouched = (lab.verify(item(w, same_device=True), 5).comparison.score for w in (pixels, harder))
    assert next(vouched) > next(vouched)


def test_the_same_text_is_aligned_only_with_writers_who_have_it(lab):
    assert lab.leader(item(word(4))) == 4
    with_copy, without = (lab.verify(item(word(4)), w).comparison.adjustments for w in (4, 20))
    assert "aligned" in with_copy[-1]
    assert "only general style" in without[-1]


def test_leaders_beyond_the_aligned_cohort_are_scored_in_full(lab, monkeypatch):
    monkeypatch.setattr(cohort, "ALIGNED_WRITERS", (10, 20))
    fresh = replace(lab)
    listed = scores(fresh.search(item(word(6)), top=12))
    claimed = {w: fresh.verify(item(word(6)), w).comparison.score for w in listed}
    assert listed == pytest.approx(claimed, abs=1e-4)


def test_a_writer_enrolled_after_the_fit_counts_at_once(lab):
    later = lab.enrol([(40, line(40, n)) for n in range(4)])
    assert later.leader(item(line(40), line(40, 51))) == 40


def test_population_writers_are_never_candidates_and_can_stand_in_the_way(lab):
    finding = replace(lab, population=tuple(range(3, 25))).search(item(line(7)))
    assert set(scores(finding)) == {"1", "2"}
    assert finding.comparison.outcome == "none"


def test_a_dot_is_insufficient_alone_and_ignored_in_a_pool(lab):
    alone = lab.search(item(DOT))
    assert (alone.candidates, alone.comparison.outcome) == ((), "insufficient")
    assert scores(lab.search(item(DOT, line(2)))) == pytest.approx(
        scores(lab.search(item(line(2))))
    )


@pytest.mark.parametrize(("writers", "samples"), [(1, 1), (2, 1), (2, 3), (3, 2)])
def test_a_few_writers_are_ranked_without_a_ratio(writers, samples):
    numbers = range(1, writers + 1)
    small = Laboratory.fit([(w, line(w, n)) for w in numbers for n in range(samples)])
    assert [small.leader(item(line(w))) for w in numbers] == list(numbers)
    comparison = small.search(item(line(1))).comparison
    assert (comparison.outcome, comparison.ratios) == ("insufficient", ())
    assert "needs a population" in comparison.reason
    assert comparison.score > small.verify(item(line(2)), 1).comparison.score


def test_a_gallery_of_dots_fits_and_has_no_candidates():
    finding = Laboratory.fit([(1, DOT), (1, DOT)]).search(item(line(1)))
    assert (finding.candidates, finding.comparison.outcome) == ((), "insufficient")


def test_fitting_twice_gives_the_same_model():
    known = [(w, line(w, n)) for w in (1, 2) for n in range(2)]
    first, second = Laboratory.fit(known), Laboratory.fit(known)
    np.testing.assert_equal(first.model, second.model)
