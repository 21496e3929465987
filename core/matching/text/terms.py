"""The named terms whose weighted sum is the score, and their values for a panel of hands."""

import numpy as np

from core.features.measurements import MEASUREMENTS
from core.ink.sample import Flags, Floats
from core.matching.text import traits
from core.matching.text.hands import Hands
from core.matching.text.model import UNITS, StyleModel
from core.matching.text.streams import STREAMS, Stream

# A row of terms: the streams and the measurements against all of a writer's known writing, the
# same against their writing of the same text, and the alignment with that writing.
PANEL_TERMS = len(STREAMS) + len(MEASUREMENTS)
ANY_TEXT, SAME_TEXT = slice(0, PANEL_TERMS), slice(PANEL_TERMS, 2 * PANEL_TERMS + 1)
ALIGNMENT = 2 * PANEL_TERMS
TERMS = ALIGNMENT + 1

_STREAM_WEIGHTS = np.array([stream.weight for stream in STREAMS])
_SAME_TEXT_GAIN = 1.0
_ALIGNMENT_WEIGHT = 0.5
WEIGHTS = np.concatenate(
    (
        *(_STREAM_WEIGHTS, traits.ANY_TEXT_WEIGHTS),
        *(_SAME_TEXT_GAIN * _STREAM_WEIGHTS, traits.SAME_TEXT_WEIGHTS),
        [_ALIGNMENT_WEIGHT],
    )
)

_NAMED = (*STREAMS, *MEASUREMENTS)
_ALIGNMENT_LABEL = "Alignment with the same text"
LABELS = (*(named.label for named in 2 * _NAMED), _ALIGNMENT_LABEL)
MEANINGS = {named.label: named.meaning for named in _NAMED} | {
    _ALIGNMENT_LABEL: "How closely it follows the known copies of the same text, point by point."
}


def _row(streams: list[bool], measurements: list[bool], alignment: bool) -> Flags:
    return np.array([*(2 * (streams + measurements)), alignment])


IS_STREAM = _row([True] * len(STREAMS), [False] * len(MEASUREMENTS), False)
NEEDS_TIME = _row(
    [stream.clock != "path" for stream in STREAMS],
    ["time" in measurement.channels for measurement in MEASUREMENTS],
    False,
)
_DEVICE_BOUND = np.array([*(stream.device_bound for stream in STREAMS), *traits.DEVICE_BOUND])
_UNIT_BOUND = np.array([*(False for _ in STREAMS), *traits.UNIT_BOUND])


_AMPLE_INK = 600.0
"""Stroke heights, about a page and a half. With less, a hand's mean is partly chance."""
_EVEN_INK = 140.0
"""With so much, chance and the writer's habits have equal shares in it."""


class Panel:
    """Hands made ready to be compared with a questioned one."""

    def __init__(
        self, model: StyleModel, hands: Hands, *, same_text: bool, centre: Floats | None = None
    ) -> None:
        """Directions are taken from `centre`, which by default is the mean of these hands."""
        self.model, self.hands = model, hands
        self.spreads = model.spreads[int(same_text)]
        ample = np.ones(len(hands)) if same_text else np.minimum(hands.ink / _AMPLE_INK, 1)
        self.centre = _mean_of_known(hands.codes, ample) if centre is None else centre
        # Chance shrinks every cosine with a hand, which would favour writers with many samples.
        # This is Spearman's correction for attenuation, held at its value for half a line.
        ink = np.maximum(ample * _AMPLE_INK, 30)
        attenuation = np.sqrt((1 + _EVEN_INK / _AMPLE_INK) / (1 + _EVEN_INK / ink))
        self._lengths = {}
        for stream, block in model.blocks.items():
            centred = hands.codes[:, block] - self.centre[block]
            lengths = np.sqrt(np.einsum("ij,ij->i", centred, centred))
            self._lengths[stream] = np.where(lengths > 1e-9, lengths * attenuation, np.nan)

    def directions(self, stream: Stream) -> Floats:
        """A row for each hand. Its product with a unit vector is the stream's term."""
        block = self.model.blocks[stream]
        return (self.hands.codes[:, block] - self.centre[block]) / self._lengths[stream][:, None]

    def same_device(self, questioned: Hands, stated: bool | None) -> Flags:
        if stated is not None:
            return np.full(len(self.hands), stated)
        return self.hands.share_device(questioned.devices[0])

    def terms(self, questioned: Hands, same_device: bool | None) -> Floats:
        """(hands, PANEL_TERMS), with NaN for whatever the two sides did not measure alike."""
        terms = np.full((len(self.hands), PANEL_TERMS), np.nan)
        for stream, block in self.model.blocks.items():
            direction = questioned.codes[0, block] - self.centre[block]
            if (length := np.linalg.norm(direction)) > 1e-9:
                along = self.hands.codes[:, block] @ direction - self.centre[block] @ direction
                terms[:, STREAMS.index(stream)] = along / (length * self._lengths[stream])
        terms[:, len(STREAMS) :] = traits.likeness(
            questioned.traits, self.hands.traits, self.spreads
        )
        same = self.same_device(questioned, same_device)
        unit = questioned.units[0]
        one_unit = (self.hands.units == unit) & (same | (UNITS[unit] == "mm"))
        terms[(~same[:, None] & _DEVICE_BOUND) | (~one_unit[:, None] & _UNIT_BOUND)] = np.nan
        return terms


def _mean_of_known(rows: Floats, weights: Floats) -> Floats:
    known = np.isfinite(rows)
    totals = weights @ known
    return weights @ np.where(known, rows, 0.0) / np.where(totals > 0, totals, np.nan)
