"""A ratio comes only from writers who were recorded as the two sides were."""

from dataclasses import replace

import pytest

from core.evidence.text.all_pairs import AllPairs
from tests.evidence.text.writers import Laboratory, item, line, on_another_pad


def on_the_pad(writers, samples=2):
    return [
        (w, on_another_pad(line(w, n, device="Pad B"))) for w in writers for n in range(samples)
    ]


@pytest.fixture(scope="module")
def grown(lab):
    return lab.enrol(on_the_pad(range(101, 124)))


@pytest.fixture(scope="module")
def mixed(grown):
    return Laboratory.fit(grown.known)


@pytest.mark.parametrize("suspects", [1, 5, 15])
def test_suspects_from_another_device_are_ranked_and_get_no_ratio(lab, suspects):
    case = lab.enrol(on_the_pad(range(101, 101 + suspects), samples=2))
    stranger = case.verify(item(on_another_pad(line(200))), 101).comparison
    assert (stranger.outcome, stranger.ratios) == ("insufficient", ())
    assert "recorded on another kind of device" in stranger.reason
    assert case.leader(item(on_another_pad(line(101)))) == 101
    assert not case.is_outgrown()


def test_a_few_samples_from_the_questioned_device_do_not_slip_into_a_ratio(lab):
    case = lab.enrol(on_the_pad([5], samples=1))
    questioned = item(on_another_pad(line(200)), accepted=frozenset([len(lab.known)]))
    assert case.verify(questioned, 5).comparison.ratios == ()


def test_a_device_that_is_named_otherwise_is_another_population(mixed):
    case = mixed.enrol([(130, on_another_pad(line(130, n, device="Pad C"))) for n in range(2)])
    named, other = (case.verify(item(on_another_pad(line(w))), w).comparison for w in (101, 130))
    assert "“Pad B”" in named.ratios[0].population
    assert other.ratios == ()


def test_only_a_further_population_calls_for_a_refit(lab, grown, mixed):
    assert not lab.enrol([(99, line(99))]).is_outgrown()
    assert grown.is_outgrown()
    assert not mixed.is_outgrown()


def test_each_population_of_a_mixed_gallery_answers_as_it_would_alone(lab, mixed):
    alone, together = (each.verify(item(line(5)), 5).comparison for each in (lab, mixed))
    assert together == alone
    own, stranger = (
        mixed.verify(item(on_another_pad(line(w))), 101).comparison for w in (101, 200)
    )
    assert (own.outcome, stranger.outcome) == ("candidate", "none")
    assert "23 writers" in own.ratios[0].population


def test_a_population_that_has_shrunk_gives_no_ratio(lab):
    few = replace(lab, known=lab.known[:60], embeddings=lab.embeddings[:60])
    assert few.verify(item(line(5)), 5).comparison.ratios == ()


def test_with_no_other_writer_nothing_speaks_of_others():
    alone = Laboratory.fit([(1, line(1, n)) for n in range(3)])
    explained = alone.explain(item(line(1)), 1)
    assert (explained.contributions, explained.ink_map) == ((), ())
    assert explained.base == explained.score
    assert explained.points
    assert "other" not in " ".join((*explained.points, explained.base_meaning))


def test_all_pairs_are_scored_as_a_pair_is_and_only_with_a_population(lab):
    writings = [line(90), line(91), on_another_pad(line(90)), line(90, 51)]
    pairs = AllPairs(lab.system.scorer, [writing.sample for writing in writings])
    (comparable,) = pairs.sets
    assert comparable.members.tolist() == [0, 1, 3]
    scores = pairs.scores(comparable)
    as_a_pair = lab.system.pair(item(writings[0]), item(writings[3])).comparison.score
    assert scores[0, 2] == pytest.approx(as_a_pair, rel=0.06)
