import numpy as np
import pytest

from core.errors import InputError
from core.evidence.system import EvidenceSystem
from core.evidence.text import syllabus
from core.evidence.text.rehearsal import rehearse
from core.evidence.text.strength import WRONGLY_NAMED, Strength
from core.ink.gallery import Gallery
from core.progress import silent
from tests.evidence.text.writers import METHOD, Laboratory, item, line


def known(writers, samples):
    return [
        (w, line(w, n, document=f"page {n}")) for w in range(1, writers + 1) for n in range(samples)
    ]


def test_a_held_out_sample_has_no_part_in_the_model_that_scores_the_others():
    def scores(last):
        writings = [*(writing for _, writing in known(3, 2)[:-1]), last]
        chosen = syllabus.Syllabus.of(Gallery.of(writings, list("aabbcc")))
        trials = rehearse(chosen, np.arange(6) % 2 == 1, silent).trials
        return next(trial.scores for trial in trials if trial.ordinary and trial.row == 1)

    assert scores(line(3, 1)) == pytest.approx(scores(line(77)), abs=1e-4)


def test_a_large_gallery_is_fitted_on_a_part_and_searched_in_full(monkeypatch):
    monkeypatch.setattr(syllabus, "MOST_WRITERS", 3)
    large = Laboratory.fit(known(5, 2))
    assert syllabus.Syllabus.of(large.gallery).names == ["1", "3", "5"]
    encoded = METHOD.encode(large.model, [writing for _, writing in large.known])
    np.testing.assert_allclose(large.codes, encoded, atol=1e-4)
    assert large.leader(item(line(2), line(2, 51))) == 2


def test_simulations_are_neither_learned_nor_references():
    writings = [writing for _, writing in known(2, 2)]
    gallery = Gallery.of(writings, list("aabb"), simulation=[False, True, False, False])
    model, codes = METHOD.fit(gallery, silent)
    assert EvidenceSystem.open(METHOD, model, gallery, codes).verify(
        item(line(1)), "a"
    ).comparison.references == (0,)
    only = Gallery.of(writings, list("aabb"), simulation=True)
    model, codes = METHOD.fit(only, silent)
    assert (
        next(EvidenceSystem.open(METHOD, model, only, codes).search([item(line(1))], 1)).candidates
        == ()
    )


def test_trials_ask_each_sample_once_about_every_writer():
    trials = Laboratory.fit(known(3, 2)).trials()
    genuine = trials.table[trials.table["truth"] == "genuine"]
    assert (trials.split, trials.writers_searched, len(trials.table)) == ("document", 3, 18)
    assert sorted(genuine["sample"]) == list(range(6))
    assert (genuine["rank"] == 1).tolist() == (genuine["leader"] == genuine["writer"]).tolist()
    assert trials.table["log10_lr"].isna().all()


def test_trials_need_a_writer_with_two_samples():
    with pytest.raises(InputError, match="two or more"):
        Laboratory.fit(known(2, 1)).trials()


def test_the_naming_score_is_a_quantile_of_the_best_stranger(lab):
    """With standard exponential scores, one of n strangers passes x with chance n exp(-x)."""
    strength = Strength(
        Strength.from_arrays(lab.model).calibration, np.array([[0, 3, np.exp(-3), 1]])
    )
    assert 500 * np.exp(-strength.naming_score(500, ink=40)) == pytest.approx(WRONGLY_NAMED)


def test_the_curve_and_the_map_of_writers_come_with_the_model(lab):
    (curve,) = lab.system.scorer.roc_curves()
    assert (curve.writers, curve.other_trials) == (24, 23 * curve.genuine_trials)
    twin = lab.enrol([(99, line(4, n)) for n in (60, 61)])
    names, vectors = twin.system.scorer.writer_vectors()
    assert names[np.linalg.norm(vectors[:-1] - vectors[-1], axis=1).argmin()] == "4"
