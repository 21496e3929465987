"""Labels of public data sets, taken from the names under which their publishers ship them.

A label names the writer only where no folder of the examiner's does.
"""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from core.errors import InputError
from core.formats.markup import parse_xml
from core.formats.naming import names_nobody
from core.formats.source import Source

_SVC2004 = re.compile(r"(?:^|[/\\])U(\d{1,3})S(\d\d?)\.TXT$", re.I)
_SVC2004_FOLDER = re.compile(
    r"(svc[ _-]?(2004)?[ _-]?)?(task[ _-]?[12]|sample)|svc[ _-]?(2004)?", re.I
)
_IAM_LINE = re.compile(r"(?:^|[/\\])([a-z]\d\d-\d{3}[a-z]?)-\d\d\.xml$")
_IAM_PAGE = re.compile(r"[a-z]\d\d-\d{3}[/\\]strokes[a-z]?\.xml$")
_IAM_FOLDER = re.compile(
    r"[a-z]\d\d-\d{3}|(lineStrokes|original)(-xml)?(-all|-part)?|(?i:iam([ _-]?on(db|line))?)"
)
_IAM_FORMS = re.compile(r"(?:^|[/\\])forms\.(txt|xml)$")
_IAM_EXTRAS = re.compile(r"(?:^|[/\\])(writers\.xml|[a-z]\d\d-\d{3}[a-z]?(\.txt|-\d\d\.tif))$")
_UNLISTED = "it is a line of IAM-OnDB without its list of forms. Add forms.txt, or use --writer."
_FORM_LINE = re.compile(rb"^([a-z]\d\d-\d{3}[a-z]?) +(\d+)\b", re.M)
_PAGE_FORM = re.compile(rb"<WhiteboardCaptureSession.{0,2000}?(<Form\s[^>]*)", re.S)
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*["']([^"']*)""")


def with_publisher_labels(sources: list[Source]) -> list[Source]:
    """With each file's label, and without the files that only accompany a data set."""
    return _label_iam([_label_svc2004(source) for source in sources])


def without_publisher_folders(source: Source) -> Source:
    """The folders of IAM-OnDB group texts, not writers."""
    if not (_IAM_LINE.search(source.name) or _IAM_PAGE.search(source.name)):
        return source
    # A group such as a01 looks like an examiner's code, but the form's name begins with it.
    theirs = [_IAM_FOLDER.fullmatch(name) or _is_group(name, source) for name in source.folders]
    own = (
        name for name, skipped in zip(source.folders[1:], theirs[1:], strict=True) if not skipped
    )
    folders = ("" if theirs[0] else source.folders[0], *own)
    doubt = _UNLISTED if any(theirs) and not source.label else ""
    return replace(source, folders=folders, doubt=doubt)


def _is_group(folder: str, source: Source) -> bool:
    return len(folder) == 3 and bool(re.search(rf"[/\\]{re.escape(folder)}-\d{{3}}", source.name))


def labels_for_containers(sources: list[Source], sole: bool) -> list[Source]:
    """Let the labels name the writers in each folder that is no one person's.

    `sole` says that the files were in one folder, which may be no more than a wrapping.
    """
    labels: dict[str, Counter[str]] = defaultdict(Counter)
    for source in sources:
        if source.label:
            labels[source.writer][source.label] += 1
    tasks = {folder for folder in labels if _SVC2004_FOLDER.fullmatch(folder)}
    containers = tasks | {
        folder
        for folder, counts in labels.items()
        if not folder or names_nobody(folder) or _is_mixed(counts, sole)
    }

    def named(source: Source) -> Source:
        if source.writer not in containers:
            return source
        if not source.label:
            return replace(source, writer="") if sole else source
        # The two tasks of SVC2004 number their writers alike, but hold different signatures.
        task = f"{source.writer} " if len(tasks) > 1 and source.writer in tasks else ""
        return replace(
            source, writer=task + source.label, label="", doubt="", writer_is_fallback=False
        )

    return list(map(named, sources))


def _is_mixed(counts: Counter[str], sole: bool) -> bool:
    """Whether the labels are too varied for strays in one person's folder."""
    most, *others = sorted(counts.values(), reverse=True)
    return sum(others) >= most and (len(others) > 1 or (sole and most > 1))


def _label_svc2004(source: Source) -> Source:
    """Yeung et al. 2004: two sessions of ten genuine signatures, then twenty simulations."""
    if not (match := _SVC2004.search(source.name)):
        return source
    number = int(match[2])
    session = "" if number > 20 else "1" if number <= 10 else "2"
    return replace(
        source,
        label=f"U{match[1]}",
        kind="signature",
        details=replace(source.details, session=session),
        simulation=number > 20,
    )


def _label_iam(sources: list[Source]) -> list[Source]:
    """Line files name no writer. The list of forms does, and so do the whole pages."""
    lines = [_IAM_LINE.search(source.name) for source in sources]
    forms = [{} if line else _form(s) for s, line in zip(sources, lines, strict=True)]
    if not any(lines) and not any(forms):
        return sources
    writers = {form.get("id", ""): form.get("writerID", "") for form in forms}
    writers |= _listed_writers(sources) if any(lines) else {}
    labelled = []
    for source, line, form in zip(sources, lines, forms, strict=True):
        if line:
            details = replace(source.details, document=line[1])
            source = replace(source, kind="text", label=writers.get(line[1], ""), details=details)
        elif form:
            source = replace(source, kind="text", label=form.get("writerID", ""))
        if not (_IAM_FORMS.search(source.name) or _IAM_EXTRAS.search(source.name)):
            labelled.append(source)
    return labelled


def _form(source: Source) -> dict[str, str]:
    """What a whole page says of itself, without parsing its points."""
    try:
        found = source.name.endswith(".xml") and _PAGE_FORM.search(source.read()[:4000])
    except InputError:
        return {}  # reading it for its points will say why
    return dict(_ATTRIBUTE.findall(found[1].decode("latin-1"))) if found else {}


def _listed_writers(sources: list[Source]) -> dict[str, str]:
    writers: dict[str, str] = {}
    for source in (source for source in sources if _IAM_FORMS.search(source.name)):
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
