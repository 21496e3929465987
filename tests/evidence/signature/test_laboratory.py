import numpy as np
import pytest

from core.demo.writers import SyntheticWriter
from core.errors import InputError
from core.evidence.signature.model import SignatureModel, shipped_arrays
from core.evidence.signature.training import CHANNEL_SETS
from core.matching.signature.terms import usable
from tests.evidence.signature.alterations import without
from tests.evidence.signature.conftest import Laboratory, item, later, signatures


@pytest.fixture(scope="module")
def with_simulations():
    seeds = range(1, 22)
    return Laboratory.of(
        {f"w{seed}": signatures(seed, 5) for seed in seeds},
        {f"w{seed}": [SyntheticWriter(seed).simulation(n) for n in range(3)] for seed in seeds},
    )


def test_enough_simulations_replace_the_shipped_calibration(with_simulations):
    result = with_simulations.system.verify(item(later(3)), "w3").comparison
    assert result.outcome == "candidate"
    for ratio, curve in zip(
        result.ratios, with_simulations.system.scorer.roc_curves(), strict=True
    ):
        assert ratio.population.startswith("This gallery") and "session" in ratio.population
        assert ratio.log10_upper <= np.log10(21)
        assert (curve.source, curve.alternative) == (ratio.population, ratio.alternative)


def test_trials_never_score_a_sample_against_itself():
    # Each "writer" holds two people's signatures, so only a leak could make them match.
    mixed = Laboratory.of({f"w{n}": [later(n), later(n + 10)] for n in range(3)})
    trials = mixed.trials()
    assert (trials.split, trials.writers_searched) == ("session", 3)
    assert trials.table["truth"].value_counts().to_dict() == {"unrelated": 12, "genuine": 6}
    assert trials.table["score"].max() < 0


def test_trials_hold_ranks_and_both_ratios():
    known = {f"w{seed}": signatures(seed, 4) for seed in (1, 2, 3)}
    laboratory = Laboratory.of(known, {"w3": [SyntheticWriter(3).simulation(7)]})
    by_truth = dict(list(laboratory.trials().table.groupby("truth")))
    genuine = by_truth["genuine"]
    assert (genuine["rank"] == 1).all() and (genuine["leader"] == genuine["writer"]).all()
    assert (genuine["log10_lr"] > 0).all()
    assert by_truth["simulation"]["log10_lr_simulation"].item() < 0


def test_trials_need_two_signatures_of_someone():
    with pytest.raises(InputError, match="two or more samples"):
        Laboratory.of({"a": [later(1)], "b": [later(2)]}).trials()


def test_a_profile_sets_own_fit_above_similar_writers(laboratory):
    profile = laboratory.system.scorer.profile("w3")
    assert list(profile.fit) == list(laboratory.references("w3"))
    assert "w3" not in [other.writer for other in profile.similar]
    assert min(profile.fit.values()) > 0 > profile.similar[0].score
    writers, vectors = laboratory.system.scorer.writer_vectors()
    assert len(writers) == len(vectors) == 14


@pytest.mark.parametrize("channels", CHANNEL_SETS, ids=lambda channels: channels.name)
def test_no_shipped_weight_counts_a_difference_as_a_likeness(channels):
    for references in (1, 4, 40):
        weight = SignatureModel(shipped_arrays()).weights(channels, references).weight
        assert weight.max() <= 0 and weight.min() < 0
        assert not weight[~usable(channels)].any()


def test_a_finding_with_fewer_channels_gets_the_curve_for_those(with_simulations):
    system = with_simulations.system
    full, bare = (
        system.scorer.roc_curves(system.verify(item(sample), "w3").background)[0]
        for sample in (later(3), without(later(3), "time"))
    )
    assert full.source.startswith("This gallery")
    assert bare.source.startswith("Shipped") and bare.equal_error_rate > 0.05
