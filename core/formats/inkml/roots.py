"""Files with several `ink` roots, such as the multipart body that OneNote's web service sends."""

import re

from core.formats.limits import check_strokes
from core.formats.markup import Element, parse_xml

_OPENING = re.compile(rb"<(?:\w+:)?ink[\s>/]")
_CLOSING = re.compile(rb"</(?:\w+:)?ink\s*>|\A<[^>]*/>")
_BARE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:\w+:)?ink[\s>/]")


def ink_roots(data: bytes) -> list[Element]:
    """Nothing for a single XML document, or for anything else."""
    multipart = data[:200].lstrip().startswith(b"--") and b"application/inkml+xml" in data
    if not (multipart or _BARE.match(data)):
        return []
    starts = [opening.start() for opening in _OPENING.finditer(data)]
    check_strokes(len(starts))
    pieces = [data[start:stop] for start, stop in zip(starts, [*starts[1:], None], strict=False)]
    if not multipart and len(pieces) < 2:
        return []
    ends = map(_CLOSING.search, pieces)
    return [parse_xml(p[: end.end()] if end else p) for p, end in zip(pieces, ends, strict=True)]
