"""One ZIP from which another expert can check a case. `recompute.py` reads it."""

import io
import re
import zipfile
from dataclasses import dataclass, replace
from datetime import datetime

import msgspec

from core.casework import cases, gallery, reports
from core.casework.charts import paper
from core.casework.reports import exports
from core.casework.workspace import Workspace
from core.formats.options import ReadOptions
from core.records import Case, Examination, SampleRecord
from core.report.content import Report, names_writer, part_labels
from core.store import examinations, models, samples
from core.store.packing import digest, pack_sample, to_json

FORMAT = 1
INDEX, LOG, CHECKSUMS = "case.json", "log.json", "SHA256SUMS"
SEAL_LENGTH = 64
"""The ZIP's comment is the SHA-256 of all that precedes it, so even its headers are covered."""

_README = """\
This is the bundle of one handwriting case, written by InkTrace {software}.{synthetic}

To check every file and compute the scores and ratios again, install that version and run:

    inktrace recompute NAME-OF-THIS-FILE.zip

Give it the ZIP as you received it. No workspace or gallery is needed.

report.pdf        the report
case.json         the case, its samples and its results
originals/        the questioned files (Q), named writers' files (K) and scans (P), byte for byte
points/           each sample as it was read from its original
models/           the frozen models
backgrounds/      each result's statistics of the other writers
groupings.json    the copies and trees among the items, where they were grouped
charts.json       the report's charts with their annotations, and the scans, if there are any
rankings.csv      the scores and ratios
measurements.csv  the measurements of each sample
log.json          the case's entries in the audit log, without their free text
SHA256SUMS        the SHA-256 of every other file

Writers who are not involved appear only under codes, and none of their writing is here.
Checksums cannot show who made a bundle. Ask the laboratory for the SHA-256 of the ZIP.
"""


@dataclass(frozen=True, kw_only=True)
class BundledSample:
    id: int
    label: str
    file_name: str
    sha256: str
    part: int
    options: ReadOptions
    original: str | None
    """Its path in the bundle. None where that file also holds an uninvolved person's writing."""


@dataclass(frozen=True, kw_only=True)
class BundleIndex:
    format: int
    software: str
    synthetic: bool
    case: Case
    names: dict[str, str]
    samples: tuple[BundledSample, ...]
    results: tuple[Examination, ...]


def is_repeatable(result: Examination) -> bool:
    """Without the writing of anyone uninvolved. Two texts are weighed against the whole gallery."""
    pair = result.mode == "pair" and result.kind == "signature"
    return (names_writer(result) or pair) and not result.in_another_name


def points_path(sample: int) -> str:
    return f"points/{sample}.msgpack"


def model_path(result: Examination) -> str:
    return f"models/{result.model}.msgpack"


def background_path(result: Examination) -> str:
    return f"backgrounds/{result.id}.msgpack"


def export(workspace: Workspace, case: int) -> bytes:
    """Bundle the case with the report in force, or else its draft, and log that it left."""
    taken, pdf = reports.latest(workspace, case)
    report = reports.assemble(workspace, taken)
    bundled = _samples(workspace, report)
    index = BundleIndex(
        format=FORMAT,
        software=taken.software,
        synthetic=taken.synthetic,
        # Release 0.1.0 issued reports with the opinion in another form.
        case=replace(taken.case, opinions=cases.get_case(workspace, case).opinions),
        names=taken.names,
        samples=bundled,
        results=tuple(r if names_writer(r) else replace(r, known=()) for r in report.results),
    )
    # Without earlier exports, an issued case gives the same bundle each time.
    entries = [
        replace(entry, wording=None)
        for entry in cases.log_entries(workspace, case)
        if entry.action != "exported bundle"
    ]
    synthetic = "\nAll of its writing is synthetic: it is a demonstration." * taken.synthetic
    files = {
        "README.txt": _README.format(software=taken.software, synthetic=synthetic).encode(),
        "report.pdf": pdf,
        INDEX: msgspec.json.format(to_json(index).encode()),
        LOG: msgspec.json.format(to_json(entries).encode()),
        "rankings.csv": exports.rankings(report).as_csv(),
        "measurements.csv": exports.measurements(report).as_csv(),
    }
    if taken.groupings:
        files["groupings.json"] = to_json([found.frozen for found in taken.groupings]).encode()
    shown = [chart for chart in taken.charts if chart.in_report]
    if shown or taken.scans:
        files["charts.json"] = to_json({"charts": shown, "scans": taken.scans}).encode()
    for scan in taken.scans:
        files[_original_path(scan.label, scan.file_name)] = paper.scan_file(workspace, scan.id)
    for sample in bundled:
        files[points_path(sample.id)] = pack_sample(report.samples[sample.id])
        if sample.original:
            files[sample.original] = gallery.original(workspace, sample.sha256)
    with workspace.reading() as connection:
        for result in filter(is_repeatable, report.results):
            files[model_path(result)] = models.data(connection, result.model)
            files[background_path(result)] = examinations.background(connection, result.id)
    data = sealed_zip(files, datetime.fromisoformat(taken.dated))
    with workspace.changing() as change:
        change.log("exported bundle", {"sha256": digest(data)}, case=case)
    return data


def _samples(workspace: Workspace, report: Report) -> tuple[BundledSample, ...]:
    compared = [item for r in report.results for item in (r.item, r.other_item) if item]
    labels = {exhibit.sample: exhibit.label for exhibit in report.snapshot.charted}
    labels |= report.known_labels | {
        part.sample: label
        for item in (*compared, *report.snapshot.items)
        for label, part in zip(part_labels(item), item.parts, strict=True)
    }
    records = gallery.sample_records(workspace, list(labels))
    withheld = _shared_with_others(workspace, report, records)
    return tuple(
        BundledSample(
            id=record.id,
            label=labels[record.id],
            file_name=record.file_name,
            sha256=record.sha256,
            part=record.part,
            options=msgspec.json.decode(record.read_options, type=ReadOptions),
            original=None
            if record.sha256 in withheld
            else _original_path(labels[record.id], record.file_name),
        )
        for record in records
    )


def _shared_with_others(
    workspace: Workspace, report: Report, records: list[SampleRecord]
) -> set[str]:
    """The hashes of known files in which another sample is filed under an uninvolved writer."""
    questioned = {record.sha256 for record in records if record.writer is None}
    known = {record.sha256 for record in records} - questioned
    with workspace.reading() as connection:
        return {
            other.sha256
            for scope in (None, report.snapshot.case.id)
            for other in samples.enrolled(connection, known, scope)
            if other.id not in report.known_labels and other.writer not in report.snapshot.names
        }


def _original_path(label: str, file_name: str) -> str:
    name = re.sub(r"[^\w.-]+", "_", file_name)[-80:].rstrip(".")
    return f"originals/{label}_{name}"


def sealed_zip(files: dict[str, bytes], dated: datetime) -> bytes:
    """With a list of checksums in the form that `sha256sum --check` reads."""
    listing = "".join(f"{digest(data)}  {name}\n" for name, data in files.items())
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in (files | {CHECKSUMS: listing.encode()}).items():
            entry = zipfile.ZipInfo(name, dated.timetuple()[:6])
            entry.external_attr = 0o600 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)
        archive.comment = bytes(SEAL_LENGTH)
    body = out.getvalue()[:-SEAL_LENGTH]
    return body + digest(body).encode()
