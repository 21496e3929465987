"""Read a file of any supported format, chosen by its content and never by its name."""

import csv
import hashlib
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from core.errors import InputError
from core.formats.conversion import to_sample
from core.formats.iam import read_iam
from core.formats.inkml.document import read_inkml
from core.formats.limits import check_size
from core.formats.markup import local_name, parse_xml
from core.formats.options import AS_WRITTEN, ReadOptions
from core.formats.recording import Recording
from core.formats.tables.reader import read_table
from core.formats.tables.rows import text_rows
from core.formats.tables.table import find_table
from core.formats.text import decode
from core.formats.unreadable import why_unreadable
from core.ink.details import Details
from core.ink.sample import Sample


@dataclass(frozen=True)
class Contents:
    """A file's samples, and the labels that the file itself carries."""

    samples: list[Sample]
    writer: str
    details: Details


def read_samples(data: bytes, name: str, options: ReadOptions = AS_WRITTEN) -> list[Sample]:
    """At least one sample, or an `InputError` that names the file and the cause."""
    return read_contents(data, name, options).samples


def read_contents(data: bytes, name: str, options: ReadOptions = AS_WRITTEN) -> Contents:
    with naming(name), np.errstate(all="ignore"):
        check_size(len(data))
        recordings = _recordings(data, options)
        sha256 = hashlib.sha256(data).hexdigest()
        samples = [to_sample(recording, options, sha256) for recording in recordings]
    return Contents(samples, recordings[0].writer, recordings[0].details)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name before whatever goes wrong in reading it."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{name}: {error}") from error
    except OSError as error:
        raise InputError(f"{name}: it cannot be opened ({error.strerror or error}).") from error
    except (ValueError, OverflowError, RecursionError, csv.Error, struct.error) as error:
        raise InputError(f"{name}: it is damaged ({str(error)[:100]}).") from error


def _recordings(data: bytes, options: ReadOptions) -> list[Recording]:
    if reason := why_unreadable(data):
        raise InputError(reason)
    if data[:200].lstrip(b" \t\r\n\xef\xbb\xbf\xff\xfe\0").startswith(b"<"):
        return _xml_recordings(data)
    text = decode(data)
    table = find_table(text_rows(text))
    if table is None:
        raise InputError("it holds no pen data in a format that InkTrace reads.")
    return [read_table(table, options.table, "Table", not text[-1].isspace())]


def _xml_recordings(data: bytes) -> list[Recording]:
    root = parse_xml(data)
    if local_name(root) == "WhiteboardCaptureSession":
        return read_iam(root)
    if inks := list(root.iter("{*}ink")):
        return read_inkml(inks)
    raise InputError(f"it is XML of a kind (“{local_name(root)}”) that holds no pen data.")
