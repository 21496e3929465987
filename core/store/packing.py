"""Arrays and records as bytes. Nothing is pickled, and equal values give equal bytes."""

import hashlib
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from core.ink.sample import POINT_FIELDS, Sample

_Packed = dict[str, tuple[str, tuple[int, ...], memoryview]]
_SAMPLE_FACTS = tuple(field.name for field in fields(Sample) if field.name not in POINT_FIELDS)
_arrays_decoder = msgspec.msgpack.Decoder(_Packed)
_sample_decoder = msgspec.msgpack.Decoder(tuple[dict[str, Any], _Packed])


def digest(*pieces: bytes | str) -> str:
    """The SHA-256 of the pieces, end to end."""
    running = hashlib.sha256()
    for piece in pieces:
        running.update(piece.encode() if isinstance(piece, str) else piece)
    return running.hexdigest()


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError(type(value))


def to_json(record: Any) -> str:
    return msgspec.json.encode(record, enc_hook=_plain).decode()


def _flatten(arrays: Mapping[str, Any]) -> dict[str, Any]:
    ordered = ((name, np.asarray(arrays[name])) for name in sorted(arrays))
    return {name: (array.dtype.str, array.shape, array.tobytes()) for name, array in ordered}


def _restore(packed: _Packed) -> dict[str, Any]:
    # Copied, because compiled kernels need arrays that are aligned and writable.
    return {
        name: np.frombuffer(data, dtype).reshape(shape).copy()
        for name, (dtype, shape, data) in packed.items()
    }


def pack_arrays(arrays: Mapping[str, NDArray[Any]]) -> bytes:
    return msgspec.msgpack.encode(_flatten(arrays))


def unpack_arrays(data: bytes) -> dict[str, NDArray[Any]]:
    return _restore(_arrays_decoder.decode(data))


def pack_sample(sample: Sample) -> bytes:
    facts = {name: getattr(sample, name) for name in _SAMPLE_FACTS}
    return msgspec.msgpack.encode((facts, _flatten(sample.points())), enc_hook=_plain)


def unpack_sample(data: bytes) -> Sample:
    facts, packed = _sample_decoder.decode(data)
    facts["notes"] = tuple(facts["notes"])
    return Sample(**facts, **_restore(packed))
