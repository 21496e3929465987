"""Labels of public data sets, taken from the names under which their publishers ship them."""

import re
from dataclasses import replace

from core.errors import InputError
from core.formats.markup import parse_xml
from core.formats.source import Source
from core.ink.details import Details

_SVC2004 = re.compile(r"(?:^|[/\\])U(\d+)S(\d+)\.TXT$", re.I)
_IAM_LINE = re.compile(r"(?:^|[/\\])([a-z]\d\d-\d{3}[a-z]?)-\d\d\.xml$")
_IAM_PAGE = re.compile(r"([a-z]\d\d-\d{3})[/\\]strokes([a-z]?)\.xml$")
_IAM_FORMS = re.compile(r"(?:^|[/\\])forms\.(txt|xml)$")
_FORM_LINE = re.compile(rb"^([a-z]\d\d-\d{3}[a-z]?) +(\d+)\b", re.M)


def with_publisher_labels(sources: list[Source]) -> list[Source]:
    indexes = [source for source in sources if _IAM_FORMS.search(source.name)]
    writers = _iam_writers(sources, indexes)
    return [_labelled(source, writers) for source in sources if not _IAM_FORMS.search(source.name)]


def _labelled(source: Source, iam_writers: dict[str, str]) -> Source:
    if match := _SVC2004.search(source.name):
        # Yeung et al. 2004: two sessions of ten genuine signatures, then twenty simulations.
        number = int(match[2])
        session = "" if number > 20 else "1" if number <= 10 else "2"
        return replace(
            source,
            writer=f"U{match[1]}",
            kind="signature",
            details=Details(session=session),
            simulation=number > 20,
        )
    if match := _IAM_LINE.search(source.name):
        # The folders of IAM-OnDB group texts, not writers.
        writer, details = iam_writers.get(match[1], ""), Details(document=match[1])
        return replace(source, writer=writer, kind="text", details=details, folder_writer="")
    if _IAM_PAGE.search(source.name):
        return replace(source, kind="text", folder_writer="")
    return source


def _iam_writers(sources: list[Source], indexes: list[Source]) -> dict[str, str]:
    """Line files name no writer. The list of forms does, and so do the whole pages."""
    if not any(_IAM_LINE.search(source.name) for source in sources):
        return {}
    writers: dict[str, str] = {}
    for source in indexes or [source for source in sources if _IAM_PAGE.search(source.name)]:
        try:
            data = source.read()
            if source.name.endswith(".txt"):
                writers |= {form.decode(): who.decode() for form, who in _FORM_LINE.findall(data)}
            else:
                forms = parse_xml(data).iter("Form")
                writers |= {form.get("id"): form.get("writerID", "") for form in forms}
        except InputError:
            continue  # its lines stay without a writer, and enrolment says so
    return writers
