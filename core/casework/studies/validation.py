"""Measuring how well the method does on the laboratory's own gallery."""

from dataclasses import dataclass

from core.casework.gallery import preparation, weights
from core.casework.workspace import Workspace, settings
from core.errors import InputError
from core.evaluation.identification import Confusion, RankPoint, confusions, rank_curve
from core.evaluation.leaks import LeakCheck, leak_checks
from core.evaluation.parallel import workers
from core.evaluation.verification import RATIO_COLUMNS, Verification, assess_verification
from core.evidence.validation import cross_validate
from core.ink.details import Kind
from core.progress import Progress, silent
from core.results import Contribution
from core.store.change import now

_SECTION = "validation"


@dataclass(frozen=True, kw_only=True)
class Validation:
    """Writers appear as codes."""

    kind: Kind
    made_at: str
    model: str
    gallery_revision: int
    split: str
    source: str
    """What was tested and how, as a sentence."""
    writers_searched: int
    ranks: tuple[RankPoint, ...]
    verifications: tuple[Verification, ...]
    """The headline alternative first."""
    confusions: tuple[Confusion, ...]
    leaks: tuple[LeakCheck, ...]
    importance: tuple[Contribution, ...]

    def confused_writers(self) -> set[str]:
        return {code for pair in self.confusions for code in (pair.writer, pair.taken_for)}


def validate(
    workspace: Workspace, kind: Kind, *, scheduler: str | None = None, progress: Progress = silent
) -> Validation:
    """Test the method on held-out samples of the gallery, and keep and log the result."""
    with workers(scheduler):
        # Scoring reads the handwriting, which stays on this machine.
        with workers():
            prepared = preparation.ready(workspace, kind, progress=progress)
            trials = cross_validate(weights.method(workspace, kind), prepared.gallery, progress)
            progress("Weighing what drives the score", 0, 1)
            importance = prepared.system.scorer.importance()
        tested = trials.table[trials.table["truth"] == "genuine"]
        source = (
            f"{tested['sample'].nunique():,} samples by {tested['writer'].nunique():,} writers of "
            f"this gallery, each held out by {trials.split} and treated as questioned."
        )
        if trials.writers_searched < (enrolled := sum(prepared.writer_counts)):
            source += (
                f" Searches ran among {trials.writers_searched:,} of its {enrolled:,} writers; "
                "among all of them, the true writer may lead less often."
            )
        assessed = {
            a: assess_verification(trials.table, a, source, progress) for a in RATIO_COLUMNS
        }
    if not any(assessed.values()):
        raise InputError(
            "There is too little to validate. It takes two writers, or one with simulations, and "
            "at least two samples from a writer."
        )
    progress("Checking for leaks", 0, 1)
    unrelated = assessed["unrelated"]
    result = Validation(
        kind=kind,
        made_at=now(),
        model=prepared.model.id,
        gallery_revision=prepared.revision,
        split=trials.split,
        source=source,
        writers_searched=trials.writers_searched,
        ranks=rank_curve(trials.table, trials.writers_searched),
        verifications=tuple(filter(None, assessed.values())),
        confusions=confusions(trials.table, unrelated.operating_points[0].threshold)
        if unrelated
        else (),
        leaks=leak_checks(prepared.gallery),
        importance=importance,
    )
    _keep(workspace, result)
    return result


def latest(workspace: Workspace, kind: Kind) -> Validation | None:
    return settings.load(workspace, _SECTION, kind, Validation)


def is_current(workspace: Workspace, result: Validation) -> bool:
    """Whether neither the gallery nor the model has changed since."""
    model = preparation.current_model(workspace, result.kind)
    revision = preparation.revision(workspace, result.kind)
    return model is not None and (model.id, revision) == (result.model, result.gallery_revision)


def _keep(workspace: Workspace, result: Validation) -> None:
    """The same gallery and model give the same figures, so a repeat is not logged again."""
    before = latest(workspace, result.kind)
    settings.save_derived(workspace, _SECTION, result.kind, result)
    if before and (before.model, before.gallery_revision) == (
        result.model,
        result.gallery_revision,
    ):
        return
    errors = {v.curve.alternative: v.equal_error_rate.value for v in result.verifications}
    with workspace.changing() as change:
        facts = {"kind": result.kind, "model": result.model, "equal_error_rates": errors}
        change.log("validated", facts)
