"""A validation trial is what `verify` answers in a workspace that lacks the held-out samples."""

from dataclasses import replace

import numpy as np
import pytest

from core.casework.cases.screening import Request, screen
from core.casework.gallery import names, preparation
from core.casework.gallery.enrolment import enrol
from core.casework.workspace import Workspace
from core.evaluation.verification import RATIO_COLUMNS
from core.evidence import validation
from core.evidence.method import method_for
from core.ink.details import Details
from core.progress import silent
from tests.casework.test_pinned_results import source


@pytest.mark.parametrize("kind", ["signature", "text"])
def test_a_trial_agrees_with_verifying_the_same_material(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(validation, "MOST_QUESTIONED", 16)
    sources = [
        replace(source(kind, seed, n), details=Details(session="later" if n == 3 else "first"))
        for seed in range(1, 25)
        for n in range(4)
    ]
    whole, rest = (Workspace.at(tmp_path / name) for name in ("whole", "rest"))
    enrol(whole, sources, fit=False)
    enrol(rest, [each for each in sources if each.details.session == "first"])
    gallery = preparation.stored_gallery(whole, kind)
    trials = validation.cross_validate(method_for(kind), gallery, silent).table
    source_of = dict(zip(gallery.table.index, sources, strict=True))
    trials = trials[[source_of[sample].details.session == "later" for sample in trials["sample"]]]
    trials = trials.groupby(["sample", "truth"]).head(2)
    name_of = names(whole, trials["claimed"].unique().tolist())

    requests = [Request([source_of[t.sample]], name_of[t.claimed]) for t in trials.itertuples()]
    for trial, answer in zip(trials.to_dict("records"), screen(rest, requests), strict=True):
        comparison = answer.comparison
        ratios = {ratio.alternative: ratio.log10_lr for ratio in comparison.ratios}
        assert trial["outcome"] == comparison.outcome
        assert [trial["score"], *(trial[column] for column in RATIO_COLUMNS.values())] == (
            pytest.approx(
                [comparison.score, *(ratios.get(name, np.nan) for name in RATIO_COLUMNS)],
                abs=1e-3,
                nan_ok=True,
            )
        )
    assert set(trials["truth"]) == {"genuine", "unrelated"}
    assert trials["log10_lr"].notna().any()
