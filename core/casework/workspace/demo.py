"""The demo: synthetic writers in a workspace of their own, or as files to try the commands on."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from core.casework import cases
from core.casework.cases import items
from core.casework.gallery.enrolment import enrol
from core.casework.workspace import Workspace, settings
from core.demo.collection import (
    KnownExample,
    QuestionedExample,
    heap_of_forms,
    known_writing,
    questioned_writing,
)
from core.errors import InputError
from core.formats.export import to_csv
from core.formats.options import ReadOptions
from core.formats.source import Source
from core.progress import Progress, silent
from core.records import CaseItem

examples = questioned_writing

_MANIFEST_DETAILS = ("text", "session", "device", "date", "origin")


def open_demo(own_folder: Path) -> Workspace:
    """Beside the laboratory's own workspace, and never in its database."""
    workspace = Workspace.at(own_folder / "demo")
    settings.mark_synthetic(workspace)
    return workspace


def is_filled(workspace: Workspace) -> bool:
    return bool(settings.load(workspace, "workspace", "demo filled", bool))


def fill(workspace: Workspace, progress: Progress = silent) -> None:
    """Enrol the writers, once. A repeat completes a broken attempt, and undoes no later edit."""
    if not settings.is_synthetic(workspace):
        raise InputError("Synthetic writers go only into the demo's own workspace.")
    with workspace.cache.locks["demo"]:
        if not is_filled(workspace):
            progress("Writing the synthetic samples", 0, 1)
            sources = [source_of(known) for known in known_writing()]
            # Each model is fitted at its first use, so that the demo opens at once.
            enrol(workspace, sources, progress=progress, fit=False)
            settings.save(workspace, "workspace", "demo filled", True)


def start_example(workspace: Workspace, example: QuestionedExample) -> CaseItem:
    """The example as the item of a draft case, which is the same case each time."""
    return items.start_case_with(workspace, source_of(example), token=f"demo {example.name}")


def start_forms(workspace: Workspace) -> int:
    """The heap of forms as the items of a draft case, which is the same case each time."""
    case = cases.start_case(workspace, token="demo forms").id
    sources = [source_of(form) for form in heap_of_forms()]
    items.add_files(workspace, case, [(s, s.load()) for s in sources], token="demo forms")
    return case


def write_files(folder: Path, progress: Progress = silent) -> int:
    """Write the samples with their manifests. Returns the number of samples."""
    progress("Writing the synthetic samples", 0, 1)
    files: dict[Path, bytes] = {}
    listed: dict[str, Sequence[KnownExample | QuestionedExample]] = {
        "known": list(known_writing()),
        "questioned": examples(),
        "forms": heap_of_forms(),
    }
    for name, entries in listed.items():
        files |= {folder / _path(entry): to_csv(entry.sample) for entry in entries}
        files[folder / f"{name}.csv"] = _manifest(entries)
    for path, data in files.items():
        if path.exists() and path.read_bytes() != data:
            raise InputError(f"{path} is there already and would be lost. Name an empty folder.")
    for done, (path, data) in enumerate(files.items()):
        progress("Saving files", done, len(files))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return len(files) - len(listed)


def _path(entry: KnownExample | QuestionedExample) -> str:
    return f"{'known' if isinstance(entry, KnownExample) else 'questioned'}/{entry.name}.csv"


def source_of(entry: KnownExample | QuestionedExample) -> Source:
    fetch = partial(to_csv, entry.sample)
    labels = entry.writer, entry.kind, entry.details, entry.simulation
    return Source(_path(entry), fetch, *labels, ReadOptions(y_axis="up"))


def _manifest(entries: Sequence[KnownExample | QuestionedExample]) -> bytes:
    rows: list[Sequence[str]] = [
        ("path", "writer", "kind", "simulation", "y_axis", *_MANIFEST_DETAILS)
    ]
    for entry in entries:
        details = (getattr(entry.details, name) for name in _MANIFEST_DETAILS)
        simulation = str(int(entry.simulation))
        rows.append((_path(entry), entry.writer, entry.kind, simulation, "up", *details))
    return "".join(",".join(row) + "\n" for row in rows).encode()
