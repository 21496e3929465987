import numpy as np
import pytest

from core.errors import InputError
from core.evidence.system import EvidenceSystem
from core.evidence.text import fitting
from core.evidence.text.calibrator import Calibrator
from core.evidence.text.model import TextModel
from core.ink.gallery import Gallery
from core.matching.text.parameters import WRONGLY_NAMED
from tests.evidence.text.writers import METHOD, Laboratory, item, line


def known(writers, samples):
    return [
        (w, line(w, n, document=f"page {n}")) for w in range(1, writers + 1) for n in range(samples)
    ]


def test_a_large_gallery_is_fitted_on_a_part_and_searched_in_full(monkeypatch):
    monkeypatch.setattr(fitting, "MOST_FITTED_WRITERS", 3)
    large = Laboratory.fit(known(5, 2))
    assert large.model["fitted_samples"].tolist() == [0, 1, 4, 5, 8, 9]
    assert large.leader(item(line(2), line(2, 51))) == 2


def test_a_misfiled_line_is_flagged_by_a_model_that_was_fitted_with_it():
    spoiled = Laboratory.fit([*known(6, 6), (2, line(77)), (4, line(5, 60))])
    flagged = {w: spoiled.system.scorer.profile(str(w)).outliers for w in range(1, 7)}
    assert flagged == {1: (), 2: (36,), 3: (), 4: (37,), 5: (), 6: ()}


def test_simulations_are_neither_learned_nor_references():
    writings = [writing for _, writing in known(2, 2)]
    gallery = Gallery.of(writings, list("aabb"), simulation=[False, True, False, False])
    found = EvidenceSystem.fit(METHOD, gallery).verify(item(line(1)), "a")
    assert found.comparison.references == (0,)
    only = Gallery.of(writings, list("aabb"), simulation=True)
    assert next(EvidenceSystem.fit(METHOD, only).search([item(line(1))], 1)).candidates == ()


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


def test_the_open_set_threshold_is_a_quantile_of_the_best_stranger(lab):
    """With standard exponential scores, one of n strangers passes x with chance n exp(-x)."""
    fitted = TextModel.from_arrays(lab.model).populations[0].calibrator
    calibrator = Calibrator(fitted.calibration, np.array([[0, 3, np.exp(-3), 1]]))
    assert 500 * np.exp(-calibrator.threshold(500, ink=40)) == pytest.approx(WRONGLY_NAMED)


def test_the_curve_and_the_map_of_writers_come_with_the_model(lab):
    (curve,) = lab.system.scorer.roc_curves()
    assert (curve.writers, curve.other_trials) == (24, 23 * curve.genuine_trials)
    twin = lab.enrol([(99, line(4, n)) for n in (60, 61)])
    names, vectors = twin.system.scorer.writer_vectors()
    assert names[np.linalg.norm(vectors[:-1] - vectors[-1], axis=1).argmin()] == "4"
