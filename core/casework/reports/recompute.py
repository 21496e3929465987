"""Checking a case bundle, and computing its comparisons again. No workspace takes part."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

import core
from core.casework.cases.items import as_item
from core.casework.gallery.encoded import is_current
from core.casework.reports import bundle
from core.casework.reports.bundle import BundledSample, BundleIndex
from core.errors import InputError
from core.evidence.method import method_for
from core.evidence.system import EvidenceSystem, repeat
from core.formats.archive import Archive
from core.formats.limits import MAX_ARCHIVE_BYTES, MAX_FILE_BYTES
from core.formats.read import blaming, read_samples
from core.ink.details import Writing
from core.ink.gallery import Gallery, Item
from core.ink.sample import Sample
from core.progress import Progress, silent
from core.records import CaseItem, Examination, LogEntry
from core.results import Comparison
from core.store.log import entry_digest
from core.store.packing import digest, unpack_arrays, unpack_sample

TOLERANCE = 1e-4
"""On scores and log10 ratios, since processors round single precision differently."""
MAX_MODEL_BYTES = 512 * 2**20

_MALFORMED = (LookupError, ValueError, TypeError, msgspec.MsgspecError)


@dataclass(frozen=True)
class Repeated:
    result: Examination
    writer: str
    status: Literal["same", "different", "not recomputed"]
    recomputed: Comparison | None = None
    reason: str = ""


@dataclass(frozen=True)
class Recomputation:
    sha256: str
    faults: tuple[str, ...]
    results: tuple[Repeated, ...] = ()
    """Empty where a file was changed, since nothing in the bundle is then relied on."""
    intact: bool = False
    """Whether every file, original and log entry matches its hash."""


def recompute(path: Path, progress: Progress = silent) -> Recomputation:
    archive = Archive(path)
    with blaming(str(path)):
        if path.stat().st_size > MAX_ARCHIVE_BYTES:
            raise InputError(f"it is larger than the limit of {MAX_ARCHIVE_BYTES >> 30} GB.")
        names = archive.names()
        if not {bundle.INDEX, bundle.CHECKSUMS} & set(names):
            raise InputError("it is not a case bundle.")
        sha256, sealed = _fingerprint(path)
    faults = list(_changed_files(archive, names))
    if not faults and not sealed:
        faults = [
            "The ZIP's own headers were changed, or it was repacked. Its files match its list."
        ]
    if faults:
        return Recomputation(sha256, tuple(faults))
    try:
        return _recompute(archive, sha256, progress)
    except _MALFORMED as error:
        raise InputError(f"{path}: it is not a sound case bundle ({str(error)[:100]}).") from error


def _fingerprint(path: Path) -> tuple[str, bool]:
    """The file's SHA-256, and whether it ends with that of all before."""
    running, left = hashlib.sha256(), path.stat().st_size - bundle.SEAL_LENGTH
    with path.open("rb") as file:
        while left > 0 and (block := file.read(min(left, 2**20))):
            running.update(block)
            left -= len(block)
        expected, seal = running.hexdigest().encode(), file.read()
    running.update(seal)
    return running.hexdigest(), seal == expected


def _read(archive: Archive, name: str) -> bytes:
    with blaming(name):
        return archive.read(name, MAX_FILE_BYTES if name.endswith(".json") else MAX_MODEL_BYTES)


def _changed_files(archive: Archive, names: list[str]) -> Iterator[str]:
    if bundle.CHECKSUMS not in names:
        yield f"{bundle.CHECKSUMS} is missing."
        return
    try:
        lines = _read(archive, bundle.CHECKSUMS).decode(errors="replace").splitlines()
    except InputError as error:
        yield str(error)
        return
    listed = {name: sha256 for sha256, _, name in (line.partition("  ") for line in lines)}
    yield from (f"{name} is missing." for name in sorted(listed.keys() - set(names)))
    for name in names:
        if name == bundle.CHECKSUMS:
            continue
        try:
            if name not in listed:
                yield f"{name} is not listed in {bundle.CHECKSUMS}."
            elif digest(_read(archive, name)) != listed[name]:
                yield f"{name} was changed: it differs from its entry in {bundle.CHECKSUMS}."
        except InputError as error:
            yield str(error)


def _recompute(archive: Archive, sha256: str, progress: Progress) -> Recomputation:
    read = partial(_read, archive)
    if msgspec.json.decode(read(bundle.INDEX))["format"] != bundle.FORMAT:
        raise InputError("This bundle comes from a newer InkTrace. Its README names the version.")
    index = msgspec.json.decode(read(bundle.INDEX), type=BundleIndex)
    points = {s.id: unpack_sample(read(bundle.points_path(s.id))) for s in index.samples}
    faults = [
        f"Log entry {entry.number} was changed."
        for entry in msgspec.json.decode(read(bundle.LOG), type=list[LogEntry])
        if entry_digest(vars(entry) | {"case_id": entry.case}) != entry.digest
    ]
    # Points stay as they were first read, and another version may read a file otherwise.
    reread = {index.software, *(result.software for result in index.results)} == {core.__version__}
    for sample in index.samples:
        if sample.original:
            faults += _original_faults(sample, read(sample.original), points[sample.id], reread)
    intact, repeated = not faults, []
    for done, result in enumerate(index.results):
        progress("Recomputing", done, len(index.results))
        repeated.append(_repeat(archive, index, result, points))
    for each in repeated:
        if each.status != "same" and bundle.is_repeatable(each.result):
            what = "does not come out the same" if each.recomputed else "was not recomputed"
            faults.append(f"Result {each.result.id} {what}. {each.reason}".strip())
    return Recomputation(sha256, tuple(faults), tuple(repeated), intact)


def _original_faults(
    sample: BundledSample, original: bytes, stored: Sample, reread: bool
) -> Iterator[str]:
    if not digest(original) == sample.sha256 == stored.sha256:
        yield f"{sample.original} is not the file that was examined: its SHA-256 differs."
        return
    if not reread:
        return
    fresh = read_samples(original, sample.file_name, sample.options)[sample.part].points()
    examined = stored.points()
    if fresh.keys() != examined.keys() or not all(
        fresh[name].shape == values.shape and np.allclose(fresh[name], values)
        for name, values in examined.items()
    ):
        yield f"{sample.original} does not read as the points that were compared."


def _repeat(
    archive: Archive, index: BundleIndex, result: Examination, points: Mapping[int, Sample]
) -> Repeated:
    repeated = partial(Repeated, result, index.names.get(result.writer or "", ""))
    if not bundle.is_repeatable(result):
        reason = "It put nobody forward, and the writing of the uninvolved is not in the bundle."
        reason = "Comparing two texts needs the gallery." if result.other_item else reason
        reason = "It concerns another name, and has no ratio." if result.in_another_name else reason
        return repeated("not recomputed", reason=reason)
    model = _read(archive, bundle.model_path(result))
    if not digest(model).startswith(result.model):
        return repeated("not recomputed", reason=f"{bundle.model_path(result)} is another model.")
    method, arrays, item = method_for(result.kind), unpack_arrays(model), _item(result.item, points)
    if not is_current(result.kind, result.method_version, arrays):
        reason = (
            f"It was made by InkTrace {result.software}, with another method or other parameters "
            f"than this {core.__version__} has. Install InkTrace {result.software} to recompute it."
        )
        return repeated("not recomputed", reason=reason)
    if result.other_item:
        system = EvidenceSystem.open(method, arrays, Gallery.of([], []), method.encode([]))
        comparison = system.pair(item, _item(result.other_item, points)).comparison
    else:
        background = unpack_arrays(_read(archive, bundle.background_path(result)))
        known = {k.sample: Writing(points[k.sample], k.details) for k in result.known}
        comparison = repeat(method, arrays, background, item, known).comparison
    return repeated("same" if _agree(result.comparison, comparison) else "different", comparison)


def _item(item: CaseItem, points: Mapping[int, Sample]) -> Item:
    return as_item(item, [points[part.sample] for part in item.parts])


def _agree(stated: Comparison, recomputed: Comparison) -> bool:
    def facts(comparison: Comparison) -> tuple[object, ...]:
        return comparison.outcome, [ratio.alternative for ratio in comparison.ratios]

    def numbers(comparison: Comparison) -> np.ndarray:
        ratios = ((r.log10_lr, r.log10_lower, r.log10_upper) for r in comparison.ratios)
        return np.array([comparison.score, *(n for three in ratios for n in three)], dtype=float)

    return facts(stated) == facts(recomputed) and np.allclose(
        numbers(stated), numbers(recomputed), rtol=0, atol=TOLERANCE, equal_nan=True
    )
