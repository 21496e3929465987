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
_ONE_AZIMUTH = "azimuth_from_top"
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
    facts = {name: getattr(sample, name) for name in _SAMPLE_FACTS} | {_ONE_AZIMUTH: True}
    return msgspec.msgpack.encode((facts, _flatten(sample.points())), enc_hook=_plain)


def unpack_sample(data: bytes) -> Sample:
    facts, packed = _sample_decoder.decode(data)
    facts["notes"] = tuple(facts["notes"])
    points = _restore(packed)
    if not facts.pop(_ONE_AZIMUTH, False) and "azimuth" in points:
        points["azimuth"] = _from_top(points["azimuth"], facts["format"], facts["notes"])
    return Sample(**facts, **points)


def _from_top(azimuth: NDArray[Any], format_name: str, notes: tuple[str, ...]) -> NDArray[Any]:
    """Release 0.1.0 stored azimuth with each format's own zero."""
    if format_name == "UNIPEN":
        return (450 - azimuth) % 360
    from_tilt = "Azimuth and altitude were computed from the pen's tilt." in notes
    from_right = from_tilt or format_name in ("PointerEvent log", "Wacom UIM")
    return (azimuth + 90) % 360 if from_right else azimuth
