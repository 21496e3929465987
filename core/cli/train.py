"""inktrace train"""

from pathlib import Path
from typing import Annotated

import typer

from core.cli import console


def train(
    manifests: Annotated[
        list[Path] | None,
        typer.Argument(help="Tables of genuine signatures and simulations, one for each corpus."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="Write the model to this file, and not to the workspace.")
    ] = None,
    source: Annotated[str, typer.Option(help="How results name the model and its corpora.")] = "",
    shipped: Annotated[
        bool, typer.Option("--shipped", help="Go back to the weights that came with InkTrace.")
    ] = False,
    folder: console.WorkspaceOption = None,
) -> None:
    """Fit the signature weights on a laboratory's own material, and use them in its workspace."""
    import numpy as np

    from core.casework.gallery import weights
    from core.errors import InputError
    from core.evidence.signature import training
    from core.evidence.signature.corpora import read_corpora
    from core.evidence.signature.model import error_rates
    from core.matching.signature.training_set import TrainingSet
    from core.plurals import listed

    if bool(manifests) == shipped or (shipped and out):
        raise typer.BadParameter("Give one or more manifests, or else --shipped alone.")
    if out and not out.parent.is_dir():
        raise InputError(f"There is no folder {out.parent} to write the model in.")
    workspace = None if out else console.workspace_at(folder, create=True)
    arrays = None
    with console.progress_bar() as progress:
        if manifests:
            material = TrainingSet(read_corpora(manifests, progress), progress)
            named = source or f"Fitted by this laboratory on {listed(list(material.corpora))}"
            arrays = training.train(material, named, progress=progress)
    if workspace:
        weights.use(workspace, "signature", arrays)
    elif out and arrays:
        with out.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)
    if arrays is None:
        console.show("The workspace uses the shipped signature weights.")
        return
    console.show("Equal error rate against simulations, on writers that the weights had not seen:")
    for channels, rate in error_rates(arrays).items():
        console.show(f"  {rate:6.1%}  {channels}")
    console.show(f"Wrote {out}." if out else "The workspace now uses these weights.")
