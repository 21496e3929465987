"""The named terms whose weighted sum is the score, and their values for a set of templates."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.features.measurements import MEASUREMENTS
from core.ink.sample import Flags, Floats, Integers
from core.matching.text import traits
from core.matching.text.embedding import UNITS
from core.matching.text.parameters import (
    ALIGNMENT_WEIGHT,
    AMPLE_INK,
    EVEN_INK,
    LEAST_CORRECTED_INK,
    SAME_TEXT_PRESSURE,
)
from core.matching.text.shipped import shipped
from core.matching.text.streams import PRESSING, STREAMS, Stream
from core.matching.text.templates import Templates
from core.matching.text.variation import Variation

# A row of terms: the streams and the measurements against a writer's known writing at large, the
# same against their writing of the same text, and the alignment with that writing.
TEMPLATE_TERMS = len(STREAMS) + len(MEASUREMENTS)
STYLE, SAME_TEXT = slice(0, TEMPLATE_TERMS), slice(TEMPLATE_TERMS, 2 * TEMPLATE_TERMS + 1)
ALIGNMENT = 2 * TEMPLATE_TERMS
TERMS = ALIGNMENT + 1

_STREAM_WEIGHTS = np.array([stream.weight for stream in STREAMS])
WEIGHTS = np.concatenate(
    (
        *(_STREAM_WEIGHTS, traits.ANY_TEXT_WEIGHTS),
        [SAME_TEXT_PRESSURE[0] if stream is PRESSING else stream.weight for stream in STREAMS],
        traits.SAME_TEXT_WEIGHTS,
        [ALIGNMENT_WEIGHT],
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

Centres = Mapping[Stream, Floats]
"""For each stream, the point from which directions are taken."""


def centres_of(templates: Templates, weights: Floats) -> Centres:
    """The weighted means. A lone template has no direction from itself, so it takes the shipped."""
    centres = {}
    for stream, vectors in templates.vectors.items():
        held = (weights * templates.present[:, STREAMS.index(stream)]).astype(np.float32)
        several = np.count_nonzero(held) > 1
        centres[stream] = held @ vectors / held.sum() if several else shipped(stream).mean
    return centres


class Comparator:
    """Templates made ready to be compared with questioned ones."""

    def __init__(
        self,
        variation: Variation,
        templates: Templates,
        folds: Integers,
        *,
        same_text: bool,
        centres: Centres | None = None,
    ) -> None:
        """`folds` has each template's fold. `centres` are by default those of these templates."""
        self.templates, self._variation, self._folds = templates, variation, folds
        self._spreads = variation.trait_spreads[int(same_text)]
        ink = np.full(len(folds), AMPLE_INK) if same_text else np.minimum(templates.ink, AMPLE_INK)
        self.centres = centres_of(templates, ink) if centres is None else centres
        # Chance shrinks every cosine with a template, which would favour writers with many
        # samples. This is Spearman's (1904) correction for attenuation.
        chance = 1 + EVEN_INK / np.maximum(ink, LEAST_CORRECTED_INK)
        self._attenuation = np.sqrt((1 + EVEN_INK / AMPLE_INK) / chance)
        self._members = [(int(f), np.flatnonzero(folds == f)) for f in np.unique(folds)]
        self._ready: dict[tuple[Stream, int | None], tuple[Floats, Floats]] = {}
        self._centred: dict[Stream, tuple[Floats, Floats]] = {}

    def cosines(self, questions: Sequence[Templates], unseen: int | None = None) -> Floats:
        """(questions, templates, streams): whitened cosines, or NaN where a side lacks the stream.

        `unseen` is a further fold to leave out, for questions that are themselves known samples.
        """
        cosines = np.full((len(questions), len(self.templates), len(STREAMS)), np.nan, np.float32)
        for stream in self.templates.vectors.keys() & self.centres.keys():
            if not (asked := [at for at, q in enumerate(questions) if stream in q.vectors]):
                continue
            whitening, centre = self._variation.whitening(stream), self.centres[stream]
            damped, lengths = self._prepared(stream, unseen)
            centred = np.vstack([questions[at].vectors[stream] for at in asked]) - centre
            reach, squares = centred @ whitening.basis, _row_products(centred, centred)
            products = centred @ self.templates.vectors[stream].T - (centred @ centre)[:, None]
            products -= reach @ damped.T
            for fold, members in self._members:
                own = squares - _row_products(reach @ whitening.damping(fold, unseen), reach)
                products[:, members] /= _length(own)[:, None]
            cosines[asked, :, STREAMS.index(stream)] = products / lengths
        return cosines

    def terms(
        self, questioned: Templates, same_device: bool | None, cosines: Floats | None = None
    ) -> Floats:
        """(templates, TEMPLATE_TERMS), with NaN for whatever the two sides did not measure alike.

        Pass the question's row of `cosines` if it is at hand.
        """
        known = self.templates
        cosines = self.cosines([questioned])[0] if cosines is None else cosines
        terms = np.hstack(
            (cosines, traits.likeness(questioned.traits, known.traits, self._spreads))
        )
        same = known.share_device(questioned.devices[0])
        if same_device is not None:
            same[:] = same_device
        unit = questioned.units[0]
        one_unit = (known.units == unit) & (same | (UNITS[unit] == "mm"))
        terms[(~same[:, None] & _DEVICE_BOUND) | (~one_unit[:, None] & _UNIT_BOUND)] = np.nan
        return terms

    def axis(self, stream: Stream, questioned: Templates) -> Floats:
        """(width,). Its product with the centred question is the cosine with the first template."""
        whitening, centre = self._variation.whitening(stream), self.centres[stream]
        damped, lengths = self._prepared(stream, None)
        towards = self.templates.vectors[stream][0] - centre - whitening.basis @ damped[0]
        own = whitening.products(questioned.vectors[stream] - centre, int(self._folds[0]))
        return towards / (lengths[0] * _length(own[0]))

    def _prepared(self, stream: Stream, unseen: int | None) -> tuple[Floats, Floats]:
        """Each template's damped reach along the basis, and its whitened length."""
        whitening = self._variation.whitening(stream)
        if stream not in self._centred:
            centred = self.templates.vectors[stream] - self.centres[stream]
            self._centred[stream] = centred @ whitening.basis, _row_products(centred, centred)
        if (stream, unseen) not in self._ready:
            reach, squares = self._centred[stream]
            damped = np.empty_like(reach)
            for fold, members in self._members:
                damped[members] = reach[members] @ whitening.damping(fold, unseen)
            lengths = _length(squares - _row_products(damped, reach)) * self._attenuation
            lengths[~self.templates.present[:, STREAMS.index(stream)]] = np.nan
            self._ready[stream, unseen] = damped, lengths
        return self._ready[stream, unseen]


def _row_products(first: Floats, second: Floats) -> Floats:
    return np.einsum("ij,ij->i", first, second)


def _length(squares: Floats) -> Floats:
    return np.sqrt(np.where(squares > 1e-8, squares, np.nan))
