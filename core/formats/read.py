"""Read a file of any supported format, chosen by its content and never by its name."""

import base64
import binascii
import csv
import hashlib
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

import numpy as np

from core.errors import InputError
from core.formats.archive import ZIP_START, Archive
from core.formats.conversion import to_sample
from core.formats.iam import read_iam
from core.formats.inkml.document import read_inkml
from core.formats.inkml.roots import ink_roots
from core.formats.iso.binary import RECORD_START, read_iso
from core.formats.iso.xml_encoding import read_cbeff, read_iso_xml
from core.formats.limits import check_points, check_size
from core.formats.markup import Element, local_name, parse_xml
from core.formats.office import ink_parts, read_office_ink
from core.formats.options import AS_WRITTEN, ReadOptions
from core.formats.recording import Recording
from core.formats.tables.headers import names_position
from core.formats.tables.mapping import fits
from core.formats.tables.reader import first_profile, read_sheets, read_table, sheet_tables
from core.formats.tables.rows import text_rows
from core.formats.tables.signature_sets import read_signature_set
from core.formats.tables.table import Table, find_table
from core.formats.text import decode
from core.formats.uim import read_uim
from core.formats.unipen import PEN_KEYWORD, read_unipen
from core.formats.unreadable import IMAGE, unknown_layout, why_unreadable
from core.formats.web.document import JSON_START, json_tables
from core.formats.web.jsignature import BASE30, read_base30
from core.ink.details import Details
from core.ink.sample import Sample

_WORKBOOK = "xl/workbook.xml"
_MAPPABLE = ("Table", "SVC", "JSON", "BDALab", "PointerEvent", "signature_pad")
_XML_START = re.compile(rb"[\s\0\xef\xbb\xbf\xff\xfe]*<")


@dataclass(frozen=True)
class Contents:
    """A file's samples, and the labels that the file itself carries."""

    samples: list[Sample]
    writer: str
    details: Details
    worth_mapping: bool
    """Whether a column that was not used could be a channel that was not found."""


def read_samples(data: bytes, name: str, options: ReadOptions = AS_WRITTEN) -> list[Sample]:
    """At least one sample, or an `InputError` that names the file and the cause."""
    return read_contents(data, name, options).samples


def read_contents(data: bytes, name: str, options: ReadOptions = AS_WRITTEN) -> Contents:
    with blaming(name), np.errstate(all="ignore"):
        check_size(len(data))
        recordings = _recordings(data, options)
        check_points(sum(len(recording.x) for recording in recordings))
        sha256 = hashlib.sha256(data).hexdigest()
        samples = [to_sample(recording, options, sha256) for recording in recordings]
    worth_mapping = any(recording.worth_mapping for recording in recordings)
    return Contents(samples, recordings[0].writer, recordings[0].details, worth_mapping)


def flipped(data: bytes, name: str, options: ReadOptions) -> ReadOptions:
    """The options that read this file upside down."""
    with blaming(name), np.errstate(all="ignore"):
        y_axis = options.y_axis or _recordings(data, options)[0].y_axis
    return replace(options, y_axis="down" if y_axis == "up" else "up")


def as_mapping(data: bytes, name: str, options: ReadOptions) -> ReadOptions:
    """The same reading, with a table's direction of y and its unit stated in its mapping."""
    if (table := table_in(data, name)) is None:
        return options
    profile = (
        options.table if options.table and fits(options.table, table) else first_profile(table)
    )
    y_axis, unit = options.y_axis or profile.y_axis, options.unit or profile.unit
    return ReadOptions(swap_xy=options.swap_xy, table=replace(profile, y_axis=y_axis, unit=unit))


def table_in(data: bytes, name: str) -> Table | None:
    """The table that a mapping would apply to: a workbook's longest. None for other formats."""
    with blaming(name), np.errstate(all="ignore"):
        if data.startswith(ZIP_START):
            sheets = sheet_tables(data) if _WORKBOOK in Archive(data).names() else {}
            return max(sheets.values(), key=len, default=None)
        with suppress(InputError):
            if not _recordings(data, AS_WRITTEN)[0].format.startswith(_MAPPABLE):
                return None
        text = decode(data)
        return json_tables(text)[0] if JSON_START.match(text) else find_table(text_rows(text))


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Put the file's name before whatever goes wrong in reading it."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{name}: {error}") from error
    except OSError as error:
        raise InputError(f"{name}: it cannot be opened ({error.strerror or error}).") from error
    except RecursionError as error:
        raise InputError(f"{name}: it is nested more deeply than InkTrace reads.") from error
    except MemoryError as error:
        raise InputError(f"{name}: there is too little memory to read it.") from error
    except binascii.Error as error:
        raise InputError(
            f"{name}: its base64 data cannot be decoded, and may be cut off."
        ) from error
    except (ValueError, OverflowError, csv.Error, struct.error) as error:
        refusal = unknown_layout(f"Reading stopped at: {str(error)[:100]}.")
        raise InputError(f"{name}: {refusal}") from error


def _recordings(data: bytes, options: ReadOptions) -> list[Recording]:
    if reason := why_unreadable(data):
        raise InputError(reason)
    if data.startswith(ZIP_START):
        return _document_recordings(data, options)
    if data.startswith(b"RIFF") and data[8:12] == b"UINK":
        return read_uim(data)
    if RECORD_START.search(data):
        return read_iso(data)
    if inks := ink_roots(data):
        return [read_inkml(inks)]
    if _XML_START.match(data):
        return _xml_recordings(parse_xml(data))
    text = decode(data)
    if BASE30.match(text):
        return [read_base30(text)]
    if JSON_START.match(text):
        return [read_table(table, options.table) for table in json_tables(text)]
    if PEN_KEYWORD.search(text):
        return read_unipen(text)
    if text.lstrip().startswith("U0RJA"):  # "SDI" in base64
        return read_iso(base64.b64decode(text.encode()))
    if signatures := read_signature_set(text):
        return signatures
    table = find_table(text_rows(text))
    if table is None:
        raise unknown_layout()
    return [read_table(table, options.table, text[-1] not in "\r\n")]


def _xml_recordings(root: Element) -> list[Recording]:
    match local_name(root):
        case "WhiteboardCaptureSession":
            return read_iam(root)
        case "BIR":
            return read_cbeff(root)
        case "SignatureSignTimeSeries":
            return read_iso_xml(root)
        case "svg":
            raise InputError(IMAGE)
    if inks := list(root.iter("{*}ink")):
        return [read_inkml(inks)]
    raise unknown_layout(f"It is XML whose outermost element is “{local_name(root)}”.")


def _document_recordings(data: bytes, options: ReadOptions) -> list[Recording]:
    archive = Archive(data)
    if not archive.is_document():
        raise InputError("it is a ZIP archive. Give it by itself, not in a folder or a manifest.")
    if _WORKBOOK not in archive.names() or not ink_parts(archive):
        return read_office_ink(archive) or read_sheets(sheet_tables(data), options.table)
    # A table of points is the evidence, and ink on its sheet is someone's mark on it.
    tables = sheet_tables(data)
    profile = options.table
    if any(names_position(t.names) or (profile and fits(profile, t)) for t in tables.values()):
        recordings, note = read_sheets(tables, profile), "Ink drawn on the workbook was left out."
    else:
        recordings = read_office_ink(archive) or read_sheets(tables, profile)
        note = "The ink drawn on the workbook was read, and not the numbers in its cells."
    for recording in recordings if tables else ():
        recording.notes.append(note)
    return recordings
