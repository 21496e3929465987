"""Scores, ratios and outcomes, from the files to the stored result, on synthetic writers.

Nothing here says that a figure is right, only that it has not moved. After a deliberate change to
an engine, write them anew with `python -m tests.casework.test_pinned_results`.
"""

import json
import tempfile
from functools import partial
from pathlib import Path

import pytest

from core.casework import cases, gallery
from core.casework.cases import items
from core.casework.cases.examination import examine
from core.casework.gallery.enrolment import enrol
from core.casework.workspace import Workspace
from core.demo.writers import SyntheticWriter
from core.formats.export import to_csv
from core.formats.options import ReadOptions
from core.formats.source import Source

PINNED = Path(__file__).with_name("pinned")
WRITERS = range(1, 25)
STRANGER = 40

# A question is the questioned sample, and a claimed writer, a second sample or neither.
QUESTIONS = {
    "signature": {
        "search": ((4, 20), None),
        "search for a simulation": ((4, "simulation"), None),
        "search for an absent writer": ((STRANGER, 20), None),
        "true claim": ((7, 20), 7),
        "simulated claim": ((7, "simulation"), 7),
        "false claim": ((7, 20), 8),
        "pair by one writer": ((STRANGER, 20), (STRANGER, 21)),
        "pair with a simulation": ((STRANGER, 20), (STRANGER, "simulation")),
        "pair by two writers": ((STRANGER, 20), (STRANGER + 1, 20)),
    },
    "text": {
        "search": ((4, 20), None),
        "search for an absent writer": ((STRANGER, 20), None),
        "true claim": ((9, 20), 9),
        "false claim": ((9, 20), 8),
        "pair by one writer": ((STRANGER, 20), (STRANGER, 21)),
        "pair by two writers": ((STRANGER, 20), (STRANGER + 1, 20)),
    },
}


def source(kind, seed, n):
    writer = SyntheticWriter(seed)
    if n == "simulation":
        sample = writer.simulation(0)
    else:
        sample = writer.signature(n) if kind == "signature" else writer.text(n=n)
    name, upright = f"{kind}-{seed}-{n}.csv", ReadOptions(y_axis="up")
    return Source(name, partial(to_csv, sample), f"Writer {seed}", kind, options=upright)


def answers(workspace, kind):
    enrol(workspace, [source(kind, seed, n) for seed in WRITERS for n in range(4)])
    codes = {seed: gallery.writer_named(workspace, f"Writer {seed}").code for seed in WRITERS}
    seeds = {code: seed for seed, code in codes.items()}
    found = {}
    for name, (sample, against) in QUESTIONS[kind].items():
        case = cases.start_case(workspace).id
        item = items.add_item(workspace, case, [source(kind, *sample)]).id
        if isinstance(against, tuple):
            other = items.add_item(workspace, case, [source(kind, *against)]).id
            result = examine(workspace, item, other_item=other)
        else:
            result = examine(workspace, item, writer=codes.get(against))
        comparison = result.comparison
        found[name] = {
            "outcome": comparison.outcome,
            "leader": seeds.get(result.writer),
            "references": len(comparison.references),
            "cautions": " ".join(sorted(caution.code for caution in comparison.cautions)),
            "score": comparison.score,
            **{f"log10 ratio, {r.alternative}": r.log10_lr for r in comparison.ratios},
        }
    return found


@pytest.mark.parametrize("kind", QUESTIONS)
def test_results_have_not_moved(tmp_path, kind):
    pinned = json.loads((PINNED / f"{kind}.json").read_text())
    found = answers(Workspace.at(tmp_path / kind), kind)
    # Processors round single precision differently.
    assert found == {name: pytest.approx(answer, abs=5e-3) for name, answer in pinned.items()}


if __name__ == "__main__":
    for kind in QUESTIONS:
        with tempfile.TemporaryDirectory() as folder:
            found = answers(Workspace.at(Path(folder)), kind)
        (PINNED / f"{kind}.json").write_text(json.dumps(found, indent=1) + "\n")
