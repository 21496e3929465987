"""XML, parsed so that nothing outside the document is ever fetched."""

import re
from typing import TypeAlias

from lxml import etree

from core.errors import InputError
from core.formats.limits import MAX_POINTS, MAX_STROKES, check_count, check_points
from core.formats.unreadable import unknown_layout

Element: TypeAlias = etree._Element

# Published data sets hold illegal identifiers and stray bytes in annotations, which harm no ink.
_HARMLESS = {
    "DTD_XMLID_VALUE",
    "DTD_ID_REDEFINED",
    "ERR_INVALID_ENCODING",
    "WAR_NS_URI",
    "NS_ERR_UNDEFINED_NAMESPACE",
}
# .NET declares UTF-16 in whatever it has built as a string.
_FALSELY_WIDE = re.compile(rb"\s*(\xef\xbb\xbf)?<\?xml[^>]*utf-16", re.I)


def parse_xml(data: bytes) -> Element:
    check_points(data.count(b"<") - data.count(b"</") - 2 * MAX_STROKES)
    check_count(data.count(b"="), 3 * MAX_POINTS, "XML attributes")
    parser = etree.XMLParser(
        encoding="utf-8" if _FALSELY_WIDE.match(data) else None,
        resolve_entities=False,
        no_network=True,
        recover=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError:
        root = None
    faults = [
        fault for fault in parser.error_log.filter_from_errors() if fault.type_name not in _HARMLESS
    ]
    if root is None or faults:
        where = f" at line {faults[0].line}" if faults else ""
        if not data.rstrip(b" \t\r\n\0").endswith(b">"):
            raise InputError("it begins as XML but ends in the middle, so it may be cut off.")
        raise unknown_layout(f"It begins as XML, but breaks its rules{where}.")
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise InputError("it declares XML entities, which InkTrace does not read.")
    return root


def local_name(element: Element) -> str:
    """Producers differ over namespaces, and some misspell them."""
    return str(element.tag).rpartition("}")[2]
