"""Read the signatures that a model is trained on."""

from collections.abc import Sequence
from pathlib import Path

from core.errors import InputError
from core.formats.discovery import from_manifest
from core.matching.signature.training_set import Signer
from core.progress import Progress, silent


def read_corpora(
    manifests: Sequence[Path], progress: Progress = silent
) -> dict[str, dict[str, Signer]]:
    """Each manifest is one corpus, named after its folder. Rows of text are passed over."""
    corpora: dict[str, dict[str, Signer]] = {}
    for manifest in dict.fromkeys(path.resolve() for path in manifests):
        name = manifest.parent.name
        signers = corpora.setdefault(name, {})
        sources = [source for source in from_manifest(manifest) if source.kind != "text"]
        for done, source in enumerate(sources):
            progress(f"Reading {name}", done, len(sources))
            loaded = source.load()
            if not loaded.writer:
                raise InputError(f"{source.name}: the manifest names no writer for it.")
            signer = signers.setdefault(" ".join(loaded.writer.casefold().split()), Signer())
            (signer.simulations if source.simulation else signer.genuine).extend(loaded.writings)
    return corpora
