"""What a sample shows of how it was made, rather than of who made it: its device and its script.

A shared device and script look like a shared hand, and labels often fail to tell them apart.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from core.ink.sample import Floats, Sample
from core.matching.devices import sampling_rate
from core.matching.text.parameters import COLLECTION_AXES, DEVICE_SCALES
from core.matching.text.pieces import Piece
from core.matching.text.shipped import shipped
from core.matching.text.streams import FORM, IMPULSE, Stream

_LOOK_STREAMS = (FORM, IMPULSE)

LOG_RATE = list(DEVICE_SCALES).index("rate")
DEVICE = slice(0, len(DEVICE_SCALES))
LOOK = slice(DEVICE.stop, DEVICE.stop + len(_LOOK_STREAMS) * COLLECTION_AXES)
WIDTH = LOOK.stop


def of_sample(sample: Sample, pieces: Sequence[Piece], vectors: Mapping[Stream, Floats]) -> Floats:
    """Shaped (WIDTH,), with NaN for what the sample cannot show.

    The `DEVICE` columns are the traces that `DEVICE_SCALES` names. The `LOOK` columns place the
    writing along the directions in which the training set's collections differ.
    """
    found = np.full(WIDTH, np.nan)
    if pieces:
        traces = _device_traces(sample, pieces)
        found[DEVICE] = [traces.get(name, np.nan) for name in DEVICE_SCALES]
    for place, stream in zip(found[LOOK].reshape(-1, COLLECTION_AXES), _LOOK_STREAMS, strict=True):
        if stream in vectors:
            place[:] = vectors[stream] @ shipped(stream).collection_axes
    return found


def _device_traces(sample: Sample, pieces: Sequence[Piece]) -> dict[str, float]:
    steps = np.concatenate([np.where(p.lifted, np.nan, p.dx + 1j * p.dy) for p in pieces])
    drawn = steps[np.isfinite(steps)]
    moves = np.abs(np.concatenate((drawn.real, drawn.imag)))
    moves = moves[moves > 1e-6]
    traces = {
        "height": np.mean([np.log(piece.height) for piece in pieces]),
        "repeats": np.mean(drawn == 0),
    }
    if len(moves):
        traces["resolution"] = np.log(np.partition(moves, len(moves) // 50)[len(moves) // 50])
    # Noise grows with each difference that is taken, and smooth movement shrinks.
    bends, jolts = (np.abs(np.diff(steps, order)) for order in (1, 2))
    bends, jolts = bends[np.isfinite(bends)], jolts[np.isfinite(jolts)]
    if jolts.any():
        traces["roughness"] = np.log(jolts.mean() / bends.mean())
    if rate := sampling_rate(sample):
        traces["rate"] = np.log(rate)
        seconds = np.concatenate([p.seconds[~p.lifted] for p in pieces if p.seconds is not None])
        if len(seconds) > 1:
            traces["jitter"] = np.minimum(np.abs(np.diff(seconds)) * rate, 1).mean()
    return traces
