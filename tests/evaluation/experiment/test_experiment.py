from dataclasses import replace

import msgspec
import numpy as np
import pandas as pd
import pytest

from core.errors import InputError
from core.evaluation.experiment import material as limits
from core.evaluation.experiment import run as running
from core.evaluation.experiment.claims import assess_claims
from core.evaluation.experiment.design import PROTOCOLS, Design
from core.evaluation.experiment.material import FeatureTable, choose_rows
from core.evaluation.experiment.protocols import tasks
from core.evaluation.experiment.result import Result
from core.evaluation.experiment.run import run_experiment
from core.features.sets import FEATURE_SETS
from core.published.model import fit
from core.published.recipe import CLASSIFIER_TITLES, Recipe

NAMES = FEATURE_SETS["hasan"].names
PLAIN = Recipe("hasan", "none", "knn")


def table_of(writers=6, texts="abcd", copies=5):
    rows = [
        {"writer": f"w{writer}", "text": text, "session": str(copy % 2)}
        for writer in range(writers)
        for text in texts
        for copy in range(copies)
    ]
    table = pd.DataFrame(rows).assign(document="", simulation=False, unit="mm")
    return table.set_axis(100 + 2 * table.index)


def material_of(table, telling="abcd", columns=6):
    """Noise, but for the third feature of the telling texts, which gives the writer away."""
    values = np.full((len(table), len(NAMES)), np.nan)
    values[:, :columns] = np.random.default_rng(0).normal(size=(len(table), columns))
    values[:, 2] += 40 * pd.factorize(table["writer"])[0] * table["text"].isin(list(telling))
    return FeatureTable(table, values)


def run(material, design, **options):
    return run_experiment(material, design, study_features=False, **options)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_no_sample_is_in_both_training_and_test_or_helps_to_pick_its_own_text(protocol):
    ranked_on = []

    def rank_texts(train):
        ranked_on.append(set(train.index))
        return list("dcba")

    planned = tasks(Design(PLAIN, protocol), table_of(), rank_texts)
    tested = np.concatenate([task.test.ravel() for task in planned])
    assert len(set(tested)) == len(tested)
    assert all(not np.isin(task.test, task.train).any() for task in planned)
    assert len(ranked_on) == (len(planned) if PROTOCOLS[protocol].usual_texts else 0)
    assert all(seen.isdisjoint(t.test.ravel()) for seen, t in zip(ranked_on, planned, strict=False))


@pytest.mark.parametrize(
    ("protocol", "fits", "trained", "tested"),
    [
        ("ten-fold", 10, (108, 1), (12, 1)),
        ("hold-out", 1, (79, 1), (41, 1)),
        ("apart", 2, (48, 1), (72, 1)),
        ("per-text", 20, (24, 1), (6, 1)),
        ("connected", 5, (24, 2), (6, 2)),
        ("top-texts", 1, (84, 1), (36, 1)),
        ("unseen-texts", 1, (90, 1), (30, 1)),
    ],
)
def test_each_protocol_divides_the_samples_as_it_says(protocol, fits, trained, tested):
    planned = tasks(Design(PLAIN, protocol), table_of(), lambda train: list("dcba"))
    assert (len(planned), planned[0].train.shape, planned[0].test.shape) == (fits, trained, tested)


def test_connected_items_join_one_writers_copies_in_one_order():
    table = table_of().drop(index=[100, 112, 114])
    for task in tasks(Design(PLAIN, "connected", 3), table, lambda train: list("bad")):
        for item in (*task.train, *task.test):
            assert list(table.loc[item, "text"]) == list("bad")
            assert table.loc[item, "writer"].nunique() == 1


def test_unseen_texts_are_unseen():
    table = table_of()
    (task,) = tasks(Design(PLAIN, "unseen-texts"), table, None)
    assert set(table.loc[task.train[:, 0], "text"]).isdisjoint(table.loc[task.test[:, 0], "text"])


@pytest.mark.parametrize("selector", ["fisher", "info-gain", "sffs"])
def test_scaling_selection_and_tuning_never_see_the_tested_samples(selector, monkeypatch):
    models = []
    monkeypatch.setattr(running, "fit", lambda *given: models.append(fit(*given)) or models[-1])
    material = material_of(table_of(3, "ab"), columns=4)
    design = Design(Recipe("hasan", selector, "svm"), "hold-out")
    (task,) = tasks(design, material.table, None)
    spoiled = material.values.copy()
    spoiled[material.table.index.isin(task.test[:, 0])] *= -50

    assert run(material, design).accuracy.correct.value >= 0.9
    assert run(replace(material, values=spoiled), design).accuracy.correct.value < 0.9

    first, second = (model.class_scores(material.values) for model in models)
    np.testing.assert_array_equal(first, second)


@pytest.mark.parametrize("classifier", CLASSIFIER_TITLES)
def test_every_classifier_identifies_and_verifies_writers_who_plainly_differ(classifier):
    design = Design(Recipe("hasan", "info-gain", classifier), "hold-out")
    result = run(material_of(table_of(3)), design)
    assert result.accuracy.correct.value == 1
    assert result.confusion == ((0, 0, 7), (1, 1, 7), (2, 2, 6))
    assert [(c.curve.alternative, c.curve.equal_error_rate) for c in result.claims] == [
        ("unrelated", 0)
    ]


def test_the_telling_text_is_found_and_picked():
    material = material_of(table_of(), telling="c", columns=3)
    material.values[:, :2] = np.nan
    assert next(iter(run(material, Design(PLAIN, "per-text")).by_text)) == "c"
    assert run(material, Design(PLAIN, "connected")).picked_texts["c"] == 5
    top = run(material, Design(PLAIN, "top-texts", 1))
    assert (top.picked_texts, top.accuracy.correct.value) == ({"c": 1}, 1)


def test_findings_point_at_the_telling_feature_and_survive_storage():
    design = Design(Recipe("hasan", "sffs", "knn"), "connected")
    result = run_experiment(material_of(table_of(3, "ab"), columns=3), design)
    findings = result.findings
    assert findings.ranking[0].label == findings.importance[0].label == NAMES[2]
    assert np.diag(findings.correlations).tolist() == [1, 1, 1]
    assert [curve[0] for curve in findings.selection_curves] == [1] * 5
    assert "3 of the 40 features" in result.notes[0]
    assert msgspec.json.decode(msgspec.json.encode(result), type=Result) == result


def test_simulations_are_impostors_and_never_train_or_count_as_samples():
    table = table_of(3, "a", 12)
    table["simulation"] = table.groupby("writer").cumcount() >= 10
    seen = []

    def engine(known, items, progress):
        seen.append((known, items))
        return [table.loc[item[0], "writer"] if item[0] > 120 else None for item in items]

    result = run(material_of(table, columns=3), Design(PLAIN, "ten-fold"), engine=engine)
    assert (result.samples, result.accuracy.correct.total) == (30, 30)
    assert [claims.curve.alternative for claims in result.claims] == ["simulation", "unrelated"]
    assert 0.25 < result.claims[0].curve.equal_error_rate < 0.75
    assert result.engine_accuracy.correct.count == 20
    for known, items in seen:
        assert sorted(known + [item[0] for item in items]) == list(
            table.index[~table["simulation"]]
        )


def test_speeds_in_different_units_are_not_compared():
    material = material_of(table_of(3), columns=20)
    mixed = replace(material, table=material.table.assign(unit=["mm"] * 20 + ["px"] * 40))
    result = run(mixed, Design(PLAIN, "hold-out"))
    assert result.features_used == 4
    assert "length unit" in result.notes[0]


def test_the_band_over_rounds_and_the_choice_of_threshold():
    genuine = {0: np.array([9, 8, 7, 6]), 1: np.array([9, 8, 2, 0])}
    other = {0: np.array([5, 4, 3, 1]), 1: np.array([5, 4, 3, 1])}
    claims = assess_claims(genuine, other, "unrelated", 2)
    at = [claims.false_accept.index(rate) for rate in (0, 0.74, 0.75, 1)]
    assert [claims.least[i] for i in at] == [0.5, 0.5, 0.75, 1]
    assert [claims.mean[i] for i in at] == [0.75, 0.75, 0.875, 1]
    assert set(claims.most) == {1}
    assert claims.operating_point(0.5) == (6, 0, 0.75)
    assert claims.operating_point(0.8) == (2, 0.75, 0.875)


def test_a_huge_gallery_is_cut_to_a_bounded_part(monkeypatch):
    for name, limit in (("WRITERS", 5), ("SAMPLES", 50), ("SAMPLES_BY_TEXT", 65)):
        monkeypatch.setattr(limits, f"MOST_{name}", limit)
    table = table_of(20)
    assert choose_rows(table, Design()).groupby("writer").size().tolist() == [10] * 5
    by_text = choose_rows(table, Design(protocol="per-text"))
    assert by_text.groupby("writer").size().tolist() == [20] * 3


@pytest.mark.parametrize(
    ("table", "design", "message"),
    [
        (table_of(1), Design(PLAIN), "two writers"),
        (table_of(3, "a", 1), Design(PLAIN), "several samples"),
        (table_of(3, [""]), Design(PLAIN, "per-text"), "prescribed"),
        (table_of(3, "ab"), Design(PLAIN, "connected", 3), "has 2"),
        (table_of(3, "a"), Design(PLAIN, "unseen-texts"), "two prescribed texts"),
        (table_of(3).assign(session=""), Design(PLAIN, "apart"), "second session"),
        (table_of(3), Design(Recipe("hasan", groups=("pen angles",))), "channels"),
    ],
)
def test_what_cannot_be_run_is_refused_with_its_cause(table, design, message):
    with pytest.raises(InputError, match=message):
        run(material_of(choose_rows(table, design)), design)
