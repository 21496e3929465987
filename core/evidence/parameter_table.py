"""Every number that can move a result, gathered for a model's identifier and for the manual.

`python -m core.evidence.parameter_table docs/parameters.md` writes the manual's page.
"""

import hashlib
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import get_args

import core
from core.ink.details import Kind
from core.parameters import declared_in

_INTRODUCTION = """\
# Parameters

These are the numbers, besides the fitted weights, that can move a score, a ratio or an outcome.
They count in a model's identifier, so changing one brings a new model and leaves earlier results
as they were.

Generated from the code by `python -m core.evidence.parameter_table docs/parameters.md`.
"""


def modules(kind: Kind | None = None) -> Iterator[ModuleType]:
    """Each module called `parameters`, less those in the package of another kind of writing."""
    root = Path(core.__file__).parent
    others = set(get_args(Kind)) - {kind} if kind else set()
    for package in sorted(
        path.relative_to(root).parts[:-1] for path in root.glob("*/**/parameters.py")
    ):
        if not others.intersection(package):
            yield import_module(".".join(("core", *package, "parameters")))


@cache
def fingerprint(kind: Kind) -> str:
    """A hash of the values that bear on this kind of writing."""
    values = [(n, value) for m in modules(kind) for n, (value, _) in declared_in(m).items()]
    return hashlib.sha256(repr(sorted(values, key=str)).encode()).hexdigest()[:16]


def manual_page() -> str:
    """The text of `docs/parameters.md`, with one table for each module."""
    lines = [_INTRODUCTION]
    for module in modules():
        title = (module.__doc__ or "").splitlines()[0].removesuffix(".")
        lines += (f"## {title}\n", f"In `{module.__name__.replace('.', '/')}.py`.\n")
        lines += ("| Parameter | Value | Unit | Chosen | Meaning |", "|---|---|---|---|---|")
        lines += (
            f"| `{name}` | {value} | {about.unit} | {about.chosen} | {about.meaning} |"
            for name, (value, about) in declared_in(module).items()
        )
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(manual_page(), "utf-8")
