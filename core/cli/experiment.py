"""inktrace experiment"""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from core.cli import console, inputs
from core.errors import InputError
from core.evaluation.experiment.design import Design, ProtocolName
from core.published.recipe import ClassifierName, Recipe, SelectorName, SetName

if TYPE_CHECKING:
    from core.evaluation.experiment.result import Result

_LISTED = 10


def experiment(
    set_name: Annotated[SetName, typer.Option("--set", help="Whose features to use.")] = "kutzner",
    groups: Annotated[
        list[str] | None, typer.Option("--group", help="Use this group of features. Repeatable.")
    ] = None,
    selector: Annotated[SelectorName, typer.Option(help="How features are chosen.")] = "fisher",
    classifier: Annotated[ClassifierName, typer.Option(help="What names the writer.")] = "knn",
    protocol: Annotated[ProtocolName, typer.Option(help="How samples are split.")] = "hold-out",
    texts: Annotated[
        int | None, typer.Option(min=1, help="How many texts connected or top-texts picks.")
    ] = None,
    engine: Annotated[bool, typer.Option(help="Run the default engine on the same split.")] = True,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Select and tune on the laboratory's Dask cluster."),
    ] = None,
    kind: inputs.KindOption = None,
    as_json: console.JsonOption = False,
    folder: console.WorkspaceOption = None,
) -> None:
    """Test a published method on the gallery. The Method lab page shows the result too."""
    from core.casework import gallery
    from core.casework.studies import experiments
    from core.casework.workspace import settings

    workspace = console.workspace_at(folder)
    if not (kinds := gallery.kinds(workspace)):
        raise InputError("The gallery is empty. Enrol known writing first.")
    with inputs.asking_for_kind():
        kind = kind or gallery.sole_kind(kinds)
    design = Design(
        Recipe(set_name, selector, classifier, tuple(groups or ())), protocol, texts or 0
    )
    with console.progress_bar() as progress:
        result = experiments.conduct(
            workspace, kind, design, with_engine=engine, scheduler=scheduler, progress=progress
        ).result
    synthetic = settings.is_synthetic(workspace)
    if as_json:
        names = gallery.names(workspace, result.writers)
        writers = [names[code] for code in result.writers]
        console.emit(asdict(result) | {"kind": kind, "writers": writers, "synthetic": synthetic})
    else:
        console.show("\n".join(_lines(result, synthetic)))


def _lines(result: "Result", synthetic: bool) -> Iterator[str]:
    from core.evaluation.metrics import percent
    from core.evidence.scale import ALTERNATIVE_TITLES

    yield f"{result.title}{' (synthetic demo writers)' if synthetic else ''}"
    yield from (result.summary, *result.notes)
    yield f"\nTrue writer first: {result.accuracy}"
    if result.engine_accuracy:
        yield f"Default engine:    {result.engine_accuracy}"
    for claims in result.claims:
        title, error = ALTERNATIVE_TITLES[claims.curve.alternative], claims.curve.equal_error_rate
        yield f"{title}: equal error rate {percent(error)}"
    if result.by_text:
        yield "\nTexts, the most telling first"
        yield from (f"  {text}: {accuracy}" for text, accuracy in result.by_text.items())
    if result.findings:
        yield f"\nLeading features ({result.findings.ranked_by})"
        for feature in result.findings.ranking[:_LISTED]:
            yield f"  {feature.label}: {feature.score:.2f}, kept in {feature.selected:.0%} of fits"
