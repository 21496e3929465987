"""How a number that can move a result is declared, so that it can be listed and fingerprinted.

Such numbers live in modules called `parameters`, as annotated constants:

    STEP_PENALTY: Annotated[float, Parameter("cost a step", BY_HAND, "What it does.")] = 6.0

`core.evidence.parameter_table` gathers them for the model's identifier and for the manual.
"""

from dataclasses import dataclass
from types import ModuleType
from typing import Any, get_type_hints

BY_HAND = "Set by hand"


@dataclass(frozen=True)
class Parameter:
    unit: str
    chosen: str
    """How the value was chosen: fitted, tuned on what, or set by hand."""
    meaning: str


def declared_in(module: ModuleType) -> dict[str, tuple[Any, Parameter]]:
    """The value and the description of each of a module's parameters, by name."""
    hints = get_type_hints(module, include_extras=True)
    return {name: (getattr(module, name), hint.__metadata__[0]) for name, hint in hints.items()}
