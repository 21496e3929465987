"""Signature weights that the laboratory has fitted itself, in place of the shipped ones."""

from typing import Any

import numpy as np

from core.casework.workspace import Workspace
from core.evidence.method import Method, method_for
from core.evidence.parameter_table import fingerprint
from core.ink.details import Kind
from core.ink.sample import Arrays
from core.store import documents, models
from core.store.packing import digest, pack_arrays, unpack_arrays

_SECTION = "weights"


def _engine(kind: Kind) -> str:
    return f"{method_for(kind).version} {fingerprint(kind)}"


def use(workspace: Workspace, kind: Kind, weights: Arrays | None) -> None:
    """Keep these weights for every later comparison. None goes back to the shipped ones."""
    packed = weights and pack_arrays(weights | {"engine": np.array(_engine(kind))})
    with workspace.changing() as change:
        if packed:
            documents.put(change, _SECTION, kind, packed, derived=False)
        else:
            documents.delete(change, _SECTION, kind)
        models.retire(change.connection, kind)
        change.log("changed weights", {"kind": kind, "weights": packed and digest(packed)[:16]})


def method(workspace: Workspace, kind: Kind) -> Method[Any]:
    """With the weights in use. Those that another version of the engine fitted are passed over."""
    with workspace.reading() as connection:
        packed = documents.get(connection, _SECTION, kind)
    weights = unpack_arrays(packed) if packed else {}
    return method_for(kind, weights if str(weights.pop("engine", "")) == _engine(kind) else None)
