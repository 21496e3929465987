"""inktrace bundle, and inktrace recompute"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from core.cli import console, output
from core.errors import InputError

if TYPE_CHECKING:
    from core.casework.reports.recompute import Repeated
    from core.results import Comparison


def bundle(
    case: Annotated[str, typer.Argument(help="The case's reference.")],
    out: Annotated[Path, typer.Option(help="The new ZIP to write.", show_default=False)],
    as_json: console.JsonOption = False,
    folder: console.WorkspaceOption = None,
) -> None:
    """Write a case, with what is needed to recompute it, to one ZIP for another expert."""
    from core.casework.reports import case_named
    from core.casework.reports.bundle import export
    from core.store.packing import digest

    # Evidence comes in ZIP files too, so none is ever replaced.
    if out.exists():
        raise InputError(f"{out} exists already. Name a new file for the bundle.")
    workspace = console.workspace_at(folder)
    found = case_named(workspace, case)
    with output.whole_file(out) as file:
        file.write(data := export(workspace, found.id))
    if as_json:
        console.emit({"case": found.reference, "bundle": str(out), "sha256": digest(data)})
    else:
        console.show(f"Wrote {out}. Send its SHA-256 by another route: {digest(data)}")


def recompute(
    file: Annotated[Path, typer.Argument(help="A ZIP written by inktrace bundle.")],
    as_json: console.JsonOption = False,
    # Accepted as by every other command, though no workspace takes part.
    _folder: Annotated[Path | None, typer.Option("--workspace", hidden=True)] = None,
) -> None:
    """Check a case bundle's files, and compute its scores and ratios again. Stores nothing."""
    from core.casework.reports import recompute as checking

    with console.progress_bar() as progress:
        found = checking.recompute(file, progress)
    if as_json:
        results = [_as_record(repeated) for repeated in found.results]
        facts = {"ok": not found.faults, "sha256": found.sha256, "faults": found.faults}
        console.emit(facts | {"results": results})
    else:
        for repeated in found.results:
            console.show(_as_text(repeated))
        same = sum(repeated.status == "same" for repeated in found.results)
        verdict = (
            f"Every file is intact. Results that came out the same: {same} of "
            f"{len(found.results)} results."
        )
        console.show("\n".join([*found.faults, *[verdict] * found.intact]))
        console.show(f"SHA-256 of the bundle: {found.sha256}")
    if found.faults:
        raise typer.Exit(1)


def _numbers(comparison: "Comparison") -> dict[str, Any]:
    ratios = {f"log10_lr_{ratio.alternative}": ratio.log10_lr for ratio in comparison.ratios}
    return {"outcome": comparison.outcome, "score": comparison.score, **ratios}


def _as_record(repeated: "Repeated") -> dict[str, Any]:
    return {
        "result": repeated.result.id,
        "item": repeated.result.item.label,
        "writer": repeated.writer or None,
        "status": repeated.status,
        "reason": repeated.reason or None,
        "stated": _numbers(repeated.result.comparison),
        "recomputed": repeated.recomputed and _numbers(repeated.recomputed),
    }


def _as_text(repeated: "Repeated") -> str:
    from core.evidence.scale import format_ratio
    from core.report.wording import score_text, task

    result = repeated.result
    asked = task(result, repeated.writer)
    lines = [f"Result {result.id}, {asked}: {repeated.status}. {repeated.reason}".strip()]
    for title, found in (("stated", result.comparison), ("recomputed", repeated.recomputed)):
        if found:
            ratios = "".join(
                f", ratio against {r.alternative} {format_ratio(r.log10_lr)}" for r in found.ratios
            )
            score = score_text(found.score).replace("−", "-")
            lines.append(f"  {title:<11}{found.outcome}, score {score}{ratios}")
    return "\n".join(lines)
