"""Experiments with the published methods on the laboratory's gallery, and their saved results."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import msgspec

from core.casework.gallery import preparation
from core.casework.workspace import Workspace, settings
from core.errors import ConflictError, InputError
from core.evaluation.experiment.design import Design
from core.evaluation.experiment.result import Result
from core.evaluation.parallel import workers
from core.evidence.method import method_for
from core.evidence.system import EvidenceSystem
from core.features.sets import FEATURE_SETS
from core.ink.details import Kind
from core.ink.gallery import Gallery, Item
from core.progress import Progress, silent
from core.store import documents, models
from core.store.change import now
from core.store.packing import to_json

RUNS_KEPT = 20
_SECTION, _KEY = "experiments", "latest"


@dataclass(frozen=True, kw_only=True)
class Experiment:
    kind: Kind
    made_at: str
    gallery_revision: int
    result: Result


def conduct(
    workspace: Workspace,
    kind: Kind,
    design: Design,
    *,
    with_engine: bool = True,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Experiment:
    """Run the experiment and keep its result. The gallery and its model are left as they are."""
    from core.evaluation.experiment.material import FeatureTable, choose_rows
    from core.evaluation.experiment.run import run_experiment

    _check_groups(design)
    with workers(scheduler):
        revision = preparation.revision(workspace, kind)
        gallery = preparation.stored_gallery(workspace, kind)
        rows = choose_rows(gallery.table, design)
        material = FeatureTable.measured(gallery, rows, design.recipe.features, progress)
        engine = partial(_ask_engine, kind, gallery) if with_engine else None
        result = run_experiment(material, design, engine=engine, progress=progress)
    known = gallery.table[~gallery.table["simulation"]]
    if result.samples < len(known):
        note = (
            f"The gallery's other {len(known) - result.samples:,} samples do not suit this "
            "protocol, or were left out at random to bound the work."
        )
        result = replace(result, notes=(note, *result.notes))
    experiment = Experiment(kind=kind, made_at=now(), gallery_revision=revision, result=result)
    _keep(workspace, experiment)
    return experiment


def saved(workspace: Workspace) -> list[Experiment]:
    """The latest runs, newest first."""
    return settings.load(workspace, _SECTION, _KEY, list[Experiment]) or []


def is_current(workspace: Workspace, experiment: Experiment) -> bool:
    return preparation.revision(workspace, experiment.kind) == experiment.gallery_revision


def _check_groups(design: Design) -> None:
    offered = dict.fromkeys(FEATURE_SETS[design.recipe.features].groups)
    for group in design.recipe.groups:
        if group not in offered:
            raise InputError(f'There is no group "{group}". Choose from: {", ".join(offered)}.')


def _ask_engine(
    kind: Kind,
    gallery: Gallery,
    known: Sequence[int],
    items: Sequence[Sequence[int]],
    progress: Progress,
) -> list[str | None]:
    """Fit the default engine afresh on the known samples, and name each item's leader."""
    training = Gallery(gallery.table.loc[sorted(known)].assign(population=False), gallery.load)
    questioned = [Item(tuple(gallery.references(ids).values())) for ids in items]
    # The engine reads the handwriting, which stays on this machine.
    with workers():
        system = EvidenceSystem.fit(method_for(kind), training, progress)
        leaders: list[str | None] = []
        for found in system.scorer.shortlist(questioned, 1):
            leaders.append(found.candidates[0].writer if found.candidates else None)
            progress("Searching", len(leaders), len(items))
    return leaders


def _question(experiment: Experiment) -> tuple[Kind, str]:
    return experiment.kind, experiment.result.title


def _keep(workspace: Workspace, experiment: Experiment) -> None:
    """A repeat of a design replaces its earlier run."""
    with workspace.changing() as change:
        erased = models.state(change.connection, experiment.kind).erased_revision
        if erased > experiment.gallery_revision:
            raise ConflictError("Samples were erased during the experiment. Run it again.")
        stored = documents.get(change.connection, _SECTION, _KEY) or b"[]"
        earlier = msgspec.json.decode(stored, type=list[Experiment])
        others = [run for run in earlier if _question(run) != _question(experiment)]
        data = to_json([experiment, *others][:RUNS_KEPT]).encode()
        documents.put(change, _SECTION, _KEY, data, derived=True)
