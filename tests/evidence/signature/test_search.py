from dataclasses import replace

import numpy as np
import pytest

from core.demo.writers import SyntheticWriter
from core.evidence.method import embed
from core.evidence.signature.method import SignatureMethod
from core.evidence.signature.model import SignatureModel
from core.evidence.system import EvidenceSystem, repeat
from core.ink.gallery import Gallery
from core.ink.sample import Sample
from core.matching.signature.search import SignatureIndex
from core.matching.signature.sides import QuestionedSet
from core.progress import silent
from core.store.packing import pack_arrays, unpack_arrays
from tests.evidence.signature import alterations as alter
from tests.evidence.signature.conftest import Laboratory, codes, compare, item, later, signatures


def line(seconds, reach=1.0):
    time = np.arange(0, seconds, 0.01)
    x, y = reach * (time + np.cos(20 * time)), reach * np.sin(20 * time)
    return Sample(
        x=x, y=y, time=time, stroke=np.zeros(len(x), np.int32), contact=np.ones(len(x), bool)
    )


def test_a_genuine_signature_names_its_writer(laboratory):
    finding = laboratory.search(item(later(3)))
    scores = [candidate.score for candidate in finding.candidates]
    assert finding.candidates[0].writer == "w3"
    assert len(scores) == 5 and scores == sorted(scores, reverse=True)
    assert (finding.comparison.outcome, finding.comparison.cautions) == ("candidate", ())
    assert [ratio.alternative for ratio in finding.comparison.ratios] == ["simulation", "unrelated"]
    for ratio in finding.comparison.ratios:
        assert 1 < ratio.log10_lr <= ratio.log10_upper <= np.log10(400)
        assert "SVC2004" in ratio.population


def test_a_simulation_ranks_its_victim_first_but_is_not_taken_for_them(laboratory):
    finding = laboratory.search(item(SyntheticWriter(3).simulation(7)))
    assert finding.candidates[0].writer == "w3"
    assert finding.comparison.outcome == "possible_simulation"
    assert finding.comparison.ratios[0].log10_lr < 0


def test_an_absent_writer_is_not_named(laboratory):
    finding = laboratory.search(item(later(99)))
    assert finding.candidates and finding.comparison.outcome == "none"


def test_the_first_pass_finds_the_leader_of_an_exhaustive_search(laboratory):
    stored = embed(SignatureMethod(), laboratory.gallery, silent)
    index = SignatureIndex(SignatureModel(laboratory.model), laboratory.gallery, stored)
    for seed in (2, 9):
        questioned = QuestionedSet(item(later(seed)))
        exhaustive = index.rank(questioned, top=len(index.writers))
        assert len(exhaustive) == len(index.writers)
        assert index.rank(questioned, shortlist=1)[0][0] == exhaustive[0][0]


@pytest.mark.parametrize(
    "change",
    [
        lambda sample: alter.turned(sample, 170),
        alter.mirrored,
        lambda sample: alter.stretch(sample, 0.4, 1),
        lambda sample: alter.signed_twice(sample, later(5, 21)),
    ],
)
def test_a_search_finds_a_signature_that_is_turned_cut_or_repeated(laboratory, change):
    stored = embed(SignatureMethod(), laboratory.gallery, silent)
    index = SignatureIndex(SignatureModel(laboratory.model), laboratory.gallery, stored)
    assert index.rank(QuestionedSet(item(change(later(5)))), shortlist=1)[0][0] == "w5"


def test_a_finding_is_repeated_exactly_from_stored_arrays(laboratory):
    references = laboratory.references("w4")
    questioned = item(
        alter.turned(later(4), 25), later(4, 21), excluded=frozenset([min(references)])
    )
    for finding in (laboratory.search(questioned), laboratory.system.verify(questioned, "w4")):
        model, background = (
            unpack_arrays(pack_arrays(a)) for a in (laboratory.model, finding.background)
        )
        repeated = repeat(SignatureMethod(), model, background, questioned, references).comparison
        assert repeated == finding.comparison
        assert repeated.references == tuple(references)[1:]


def test_a_writer_enrolled_after_the_fit_is_found(laboratory):
    known = [*laboratory.references("w1").values(), *item(*signatures(50)).parts]
    gallery = Gallery.of(known, ["w1"] * 6 + ["new"] * 6)
    method = SignatureMethod()
    system = EvidenceSystem.open(method, laboratory.model, gallery, embed(method, gallery, silent))
    finding = next(system.search([item(later(50))], 3))
    assert (finding.candidates[0].writer, finding.comparison.outcome) == ("new", "candidate")


def test_one_writer_with_one_reference_is_enough():
    alone = Laboratory.of({"only": signatures(1, 1)})
    result = alone.search(item(later(1))).comparison
    assert (result.outcome, codes(result)) == ("candidate", {"few_references"})
    assert alone.search(item(later(2))).comparison.outcome == "none"
    assert "Shipped" in alone.system.scorer.roc_curves()[0].source
    assert alone.system.scorer.profile("only").fit == {}
    assert alone.system.scorer.importance() == ()
    assert alone.explain(item(later(1)), "only").points


def test_population_writers_and_simulations_are_never_candidates():
    imitations = {"b": signatures(1, 2)}
    mixed = Laboratory.of(
        {"a": signatures(1, 2), "b": signatures(2, 2)}, imitations, population={"a"}
    )
    finding = mixed.search(item(later(1)))
    assert [candidate.writer for candidate in finding.candidates] == ["b"]
    assert finding.comparison.outcome == "none"
    nobody = Laboratory.of({}, imitations).search(item(later(1)))
    assert (nobody.candidates, nobody.comparison.outcome) == ((), "insufficient")


@pytest.mark.parametrize(
    ("sample", "cause"), [(line(0.3, 0), "dots"), (line(61), "compared as text")]
)
def test_what_cannot_be_aligned_is_insufficient_with_its_cause(laboratory, sample, cause):
    finding = laboratory.search(item(sample))
    assert (finding.candidates, finding.comparison.outcome) == ((), "insufficient")
    assert cause in finding.comparison.reason
    result = compare(item(later(1)), [*signatures(1, 2), sample])
    assert result.references == (0, 1) and cause in result.held_out[0].reason


@pytest.mark.parametrize("seconds", [0.02, 0.05, 59])
def test_the_shortest_and_longest_lines_are_scored_and_explained(seconds):
    odd = Laboratory.of({"only": [line(seconds), line(0.9 * seconds + 0.01)]})
    questioned = item(replace(line(seconds), y=np.cos(7 * line(seconds).time)))
    assert np.isfinite(odd.explain(questioned, "only").ink_map[0]).all()


def test_a_pool_is_the_mean_of_what_can_be_scored(laboratory):
    def verify(*samples):
        return laboratory.system.verify(item(*samples), "w3").comparison

    pooled = verify(later(3), line(0.3, 0), later(3, 21))
    assert pooled.score == pytest.approx((verify(later(3)).score + verify(later(3, 21)).score) / 2)
    assert "signature 2 was left out" in pooled.adjustments[0]
    assert "mixed_pool" not in codes(pooled)
    assert "mixed_pool" in codes(verify(later(3), later(4)))


def test_two_questioned_items_are_weighed_alike_in_either_order(laboratory):
    def pair(first, second):
        return laboratory.system.pair(first, second).comparison

    first, second = item(later(60)), item(later(60, 21))
    assert pair(first, second).outcome == "candidate"
    assert pair(first, second).score == pair(second, first).score
    assert pair(first, item(later(61))).outcome in ("none", "insufficient")
    assert pair(first, item(line(0.3, 0))).outcome == "insufficient"


@pytest.fixture(scope="module")
def thirty():
    """Large enough to set a threshold of its own."""
    return Laboratory.of({f"w{seed}": signatures(seed, 5) for seed in range(1, 31)})


def test_a_gallery_with_its_own_threshold_still_puts_genuine_signers_forward(thirty):
    outcomes = [thirty.search(item(later(seed))).comparison.outcome for seed in range(1, 9)]
    assert outcomes == ["candidate"] * 8


def test_a_simulation_leads_with_its_victim_though_a_stranger_scores_higher(thirty):
    passed_over = 0
    for seed in range(1, 7):
        questioned = item(SyntheticWriter(seed).simulation(2))
        finding = thirty.search(questioned)
        assert finding.candidates[0].writer == f"w{seed}"
        assert finding.comparison.outcome == "possible_simulation"
        claims = thirty.system.scorer.score(questioned, ["w2", "w8", "w9", "w22"])
        passed_over += any(claim.score > finding.comparison.score for claim in claims)
    assert passed_over
