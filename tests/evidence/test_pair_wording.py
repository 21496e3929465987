import ast
import re
from pathlib import Path

import pytest

import core.evidence
from core.evidence.pair_wording import restated

EVIDENCE = Path(core.evidence.__file__).parent
SPEAKING = [
    *EVIDENCE.glob("**/checks.py"),
    *EVIDENCE.glob("*/adjustments.py"),
    *EVIDENCE.glob("*/omissions.py"),
]


def sentences(node):
    """Each string in the source but the docstrings, with 2 for whatever is filled in."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(p.value if isinstance(p, ast.Constant) else "2" for p in node.values)
    elif isinstance(node, ast.Constant):
        yield str(node.value)
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from sentences(child)


@pytest.mark.parametrize("path", SPEAKING, ids=lambda path: str(path.relative_to(EVIDENCE)))
def test_nothing_that_a_check_can_say_of_a_pair_calls_an_item_known(path):
    said = [restated(text) for text in sentences(ast.parse(path.read_text("utf-8")))]
    assert [text for text in said if re.search(r"\s[Kk]nown\b", text)] == []


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "The questioned writing is a copy of a known sample, perhaps moved or rescaled.",
            "One item is a copy of the other item, perhaps moved or rescaled.",
        ),
        (
            "The comparison rests on 1 known sample.",
            "The comparison rests on 1 sample on one side.",
        ),
        (
            "The lengths are not known to share a unit.",
            "The lengths are not known to share a unit.",
        ),
    ],
)
def test_a_sentence_is_restated_for_two_items(sentence, expected):
    assert restated(sentence) == expected
