"""Labels of public data sets, taken from the names under which their publishers ship them."""

import re
from dataclasses import replace

from core.errors import InputError
from core.formats.markup import parse_xml
from core.formats.source import Source
from core.ink.details import Details

_SVC2004 = re.compile(r"(?:^|[/\\])U(\d{1,3})S(\d\d?)\.TXT$", re.I)
_SVC2004_FOLDER = re.compile(r"task|svc|sample", re.I)
_IAM_LINE = re.compile(r"(?:^|[/\\])([a-z]\d\d-\d{3}[a-z]?)-\d\d\.xml$")
_IAM_PAGE = re.compile(r"[a-z]\d\d-\d{3}[/\\]strokes[a-z]?\.xml$")
_IAM_FOLDER = re.compile(r"[a-z]\d\d-\d{3}[/\\][^/\\]+$")
_IAM_FORMS = re.compile(r"(?:^|[/\\])forms\.(txt|xml)$")
_IAM_EXTRAS = re.compile(r"(?:^|[/\\])(writers\.xml|[a-z]\d\d-\d{3}[a-z]?(\.txt|-\d\d\.tif))$")
_FORM_LINE = re.compile(rb"^([a-z]\d\d-\d{3}[a-z]?) +(\d+)\b", re.M)


def with_publisher_labels(sources: list[Source]) -> list[Source]:
    return _label_iam(_label_svc2004(sources))


def _label_svc2004(sources: list[Source]) -> list[Source]:
    """Yeung et al. 2004: two sessions of ten genuine signatures, then twenty simulations."""
    matches = [_SVC2004.search(source.name) for source in sources]
    users: dict[str, set[str]] = {}
    for source, match in zip(sources, matches, strict=True):
        if match:
            users.setdefault(source.writer or source.fallback_writer, set()).add(match[1])
    tasks = [folder for folder in users if _SVC2004_FOLDER.search(folder)]

    def labelled(source: Source, user: str, number: int) -> Source:
        folder = source.writer or source.fallback_writer
        if folder and folder not in tasks and len(users[folder]) == 1:
            writer = folder  # someone has sorted the files by writer
        else:
            # The two tasks number their writers alike, but hold different signatures.
            writer = f"{folder} U{user}" if len(tasks) > 1 and folder in tasks else f"U{user}"
        session = "" if number > 20 else "1" if number <= 10 else "2"
        return replace(
            source,
            writer=writer,
            kind="signature",
            details=Details(session=session),
            simulation=number > 20,
        )

    return [
        labelled(source, match[1], int(match[2])) if match else source
        for source, match in zip(sources, matches, strict=True)
    ]


def _label_iam(sources: list[Source]) -> list[Source]:
    """The folders of IAM-OnDB group texts, not writers."""
    lines = [_IAM_LINE.search(source.name) for source in sources]
    if not any(lines) and not any(_IAM_PAGE.search(source.name) for source in sources):
        return sources
    writers = _iam_writers(sources) if any(lines) else {}
    labelled = []
    for source, line in zip(sources, lines, strict=True):
        if _IAM_FORMS.search(source.name) or _IAM_EXTRAS.search(source.name):
            continue
        if _IAM_FOLDER.search(source.name):
            source = replace(source, kind="text", writer="", fallback_writer="")
        if line:
            writer = source.writer or writers.get(line[1], "")
            source = replace(source, kind="text", writer=writer, details=Details(document=line[1]))
        labelled.append(source)
    return labelled


def _iam_writers(sources: list[Source]) -> dict[str, str]:
    """Line files name no writer. The list of forms does, and so do the whole pages."""
    indexes = [source for source in sources if _IAM_FORMS.search(source.name)]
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
