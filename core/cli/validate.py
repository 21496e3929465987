"""inktrace validate"""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from core.cli import console, inputs
from core.errors import InputError

if TYPE_CHECKING:
    from core.casework.studies.validation import Validation
    from core.evaluation.verification import Verification

_RANKS_SHOWN = (1, 3, 10)


def validate(
    kind: inputs.KindOption = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Resample on the laboratory's Dask cluster."),
    ] = None,
    as_json: console.JsonOption = False,
    folder: console.WorkspaceOption = None,
) -> None:
    """Measure error rates on the gallery, for each kind of writing in it."""
    from core.casework import gallery
    from core.casework.studies import validation
    from core.casework.workspace import settings

    workspace = console.workspace_at(folder)
    kinds = [kind] if kind else gallery.kinds(workspace)
    if not kinds:
        raise InputError("The gallery is empty. Enrol known writing first.")
    synthetic, failed = settings.is_synthetic(workspace), False
    for each in kinds:
        try:
            with console.progress_bar() as progress:
                result = validation.validate(
                    workspace, each, scheduler=scheduler, progress=progress
                )
        except InputError as error:
            console.say(f"{each.capitalize()}: {error}")
            failed = True
            continue
        names = gallery.names(workspace, result.confused_writers())
        if as_json:
            console.emit(_record(result, names) | {"synthetic": synthetic})
        else:
            console.show("\n".join(_lines(result, names, synthetic)))
    if failed:
        raise typer.Exit(1)


def _record(result: "Validation", names: dict[str, str]) -> dict[str, Any]:
    record = asdict(result)
    record["verifications"] = {v["curve"]["alternative"]: v for v in record["verifications"]}
    for pair in record["confusions"]:
        pair.update(writer=names[pair["writer"]], taken_for=names[pair["taken_for"]])
    return record


def _lines(result: "Validation", names: dict[str, str], synthetic: bool) -> Iterator[str]:
    from core.evaluation.metrics import percent

    label = " (synthetic demo writers)" if synthetic else ""
    yield f"{result.kind.capitalize()}{label}: {result.source}"
    yield "Intervals are 95%, from resampling writers."
    if result.ranks:
        yield f"\nSearch among {result.writers_searched:,} writers"
    for point in result.ranks:
        if point.rank in _RANKS_SHOWN:
            place = "first" if point.rank == 1 else f"in the first {point.rank}"
            yield f"  True writer {place}: {point.found}, {point.share.interval(percent)}"
    for verification in result.verifications:
        yield from _verification_lines(verification)
    if result.confusions:
        yield "\nMost often confused"
    for pair in result.confusions[:5]:
        yield (
            f"  {names[pair.writer]} taken for {names[pair.taken_for]}: "
            f"ranked first {pair.ranked_first}, accepted {pair.accepted}"
        )
    yield "\nLeak check"
    for check in result.leaks:
        yield f"  [{check.verdict}] {check.message}"
    yield ""


def _verification_lines(found: "Verification") -> Iterator[str]:
    from core.evaluation.metrics import percent
    from core.evidence.scale import ALTERNATIVE_TITLES

    error, alternative = found.equal_error_rate, found.curve.alternative
    yield f"\n{ALTERNATIVE_TITLES[alternative]}"
    yield f"  Equal error rate (EER): {percent(error.value)}, {error.interval(percent)}"
    for point in found.operating_points:
        yield f"  {point.label}: accepts {point.false_accept}, rejects {point.false_reject} genuine"
    if found.ratios is None:
        yield "  No Cllr, since every ratio was withheld."
        return
    cost = found.ratios.cllr
    yield (
        f"  Cllr: {cost.value:.3f}, {cost.interval('{:.3f}'.format)}; "
        f"minimum {found.ratios.cllr_min:.3f}"
    )
    for label, rate in found.ratios.counts(alternative).items():
        yield f"  {label}: {rate}"
