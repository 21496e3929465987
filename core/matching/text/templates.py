"""Several samples taken as one: a writer's template, or a pooled item."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.ink.details import Writing
from core.ink.gallery import Gallery
from core.ink.sample import OPTIONAL_CHANNELS, Embeddings, Flags, Floats, Integers, Sample
from core.matching.devices import Device
from core.matching.text import traits
from core.matching.text.conditions import LOG_RATE
from core.matching.text.embedding import Encoded, has_stream, summed_vectors
from core.matching.text.streams import STREAMS, Stream

_BOUND_TRAITS = np.append(traits.DEVICE_BOUND | traits.UNIT_BOUND, True)


@dataclass(frozen=True, eq=False)
class EmbeddedSamples:
    """Samples by row, with the writer's number for each, or -1 for one that does not count."""

    embeddings: Embeddings
    writers: Integers
    texts: NDArray[np.object_]
    devices: NDArray[np.object_]
    load: Callable[[Sequence[int]], list[Sample]]
    """By row."""
    exact: Encoded | None = None
    """Where it is given, its vectors are used instead of the rounded ones."""

    @classmethod
    def of_gallery(cls, gallery: Gallery, embeddings: Embeddings) -> "EmbeddedSamples":
        """Writers are numbered in order of appearance. Dots and simulations do not count."""
        table, ids = gallery.table, gallery.table.index.to_numpy(np.int64)
        counted = ~table["simulation"].to_numpy(bool) & (embeddings["ink"] > 0)
        return cls(
            embeddings,
            pd.factorize(table["writer"].where(counted))[0],
            table["text"].to_numpy(object),
            table["device"].to_numpy(object),
            lambda rows: gallery.load(ids[list(rows)].tolist()),
        )

    @classmethod
    def of_writings(
        cls, writings: Sequence[Writing], encoded: Encoded, *, exact: bool
    ) -> "EmbeddedSamples":
        """As the samples of one writer, whose number is 0."""
        return cls(
            encoded.embeddings,
            np.where(encoded.embeddings["ink"] > 0, 0, -1),
            np.array([writing.details.text for writing in writings], object),
            np.array([writing.details.device for writing in writings], object),
            lambda rows: [writings[row].sample for row in rows],
            encoded if exact else None,
        )

    @property
    def counted(self) -> Integers:
        """The rows that have a writer."""
        return np.flatnonzero(self.writers >= 0)

    def by_writer(self, rows: Integers, streams: Sequence[Stream] = STREAMS) -> "Templates":
        """A template for each writer of these rows, in rising order of their numbers."""
        return self.merged(rows, np.unique(self.writers[rows], return_inverse=True)[1], streams)

    def merged(
        self, rows: Integers, groups: Integers, streams: Sequence[Stream] = STREAMS
    ) -> "Templates":
        """A template for each group of these rows. Groups are numbered from 0 without gaps."""
        field = self.embeddings.__getitem__
        ink = field("ink")[rows].astype(float)
        labels = [self.devices[rows], *(field(n)[rows] for n in ("format", "channels", "unit"))]
        kinds = list(zip(*(column.tolist() for column in labels), strict=True))
        on_main, main = _main_kinds(kinds, groups, ink)
        bound = np.where(_BOUND_TRAITS & ~on_main[:, None], np.nan, field("traits")[rows])
        conditions = _means(field("conditions")[rows], ink * on_main, groups)
        vectors, present = {}, np.zeros((len(main), len(STREAMS)), bool)
        for stream in streams:
            weights = ink * has_stream(self.embeddings, stream, rows)
            totals = np.bincount(groups, weights := weights * (on_main | (not stream.device_bound)))
            if totals.any():
                shares = weights / np.maximum(totals, 1e-30)[groups]
                vectors[stream] = self._summed(stream, rows, shares, groups)
                present[:, STREAMS.index(stream)] = totals > 0
        rates = np.nan_to_num(np.exp(conditions[:, LOG_RATE])).round().tolist()
        distinct: dict[tuple[tuple[str, int, int, int], float], int] = {}
        keys = zip((kinds[row] for row in main.tolist()), rates, strict=True)
        device_of = np.array([distinct.setdefault(key, len(distinct)) for key in keys])
        return Templates(
            ink=np.bincount(groups, ink).astype(float),
            vectors=vectors,
            present=present,
            traits=traits.from_averageable(_means(bound, ink, groups)),
            conditions=conditions,
            units=labels[-1][main],
            devices=[_device(*kind[:3], rate) for kind, rate in distinct],
            device_of=device_of,
            main_rows=rows[main],
        )

    def _summed(self, stream: Stream, rows: Integers, weights: Floats, groups: Integers) -> Floats:
        if self.exact is None:
            return summed_vectors(self.embeddings, stream, rows, weights, groups)
        sums = np.zeros((groups.max() + 1, stream.width), np.float32)
        for row, weight, group in zip(rows, weights.tolist(), groups, strict=True):
            sums[group] += weight * self.exact.vectors[row].get(stream, 0.0)
        return sums


@dataclass(frozen=True, eq=False, kw_only=True)
class Templates:
    """Means by ink, a row for each template.

    What depends on the device comes from the template's main device alone: the one that holds
    most of its ink.
    """

    ink: Floats
    vectors: dict[Stream, Floats]
    """Each shaped (templates, width). It has the streams that any template has."""
    present: Flags
    """(templates, streams)"""
    traits: Floats
    conditions: Floats
    units: Integers
    devices: list[Device]
    """The distinct main devices, which `device_of` points into."""
    device_of: Integers
    main_rows: Integers
    """For each template, the row of one sample from its main device."""

    def __len__(self) -> int:
        return len(self.ink)

    def share_device(self, other: Device) -> Flags:
        """For each template, whether its main device is taken to be this one."""
        return np.array([not device.difference(other) for device in self.devices])[self.device_of]


def evenly(count: int, most: int) -> Integers:
    """At most `most` positions below `count`, evenly spread."""
    return np.unique(np.linspace(0, count - 1, min(count, most)).round().astype(np.int64))


def _device(name: str, file_format: int, flags: int, rate: float) -> Device:
    channels = (name for bit, name in enumerate(OPTIONAL_CHANNELS) if flags >> bit & 1)
    return Device(name.strip().casefold(), str(file_format), ("x", "y", *channels), rate or None)


def _main_kinds(kinds: Sequence[object], groups: Integers, ink: Floats) -> tuple[Flags, Integers]:
    """Which samples are of the kind that holds most of their group's ink, and one such a group."""
    numbers: dict[object, int] = {}
    pairs = zip(groups.tolist(), kinds, strict=True)
    pair_of = np.array([numbers.setdefault(pair, len(numbers)) for pair in pairs])
    order = np.lexsort((pair_of, -np.bincount(pair_of, ink)[pair_of], groups))
    main = order[np.flatnonzero(np.diff(groups[order], prepend=-1))]
    return pair_of == pair_of[main][groups], main


def _means(values: Floats, weights: Floats, groups: Integers) -> Floats:
    """The weighted mean of each group's rows, over the values that are not NaN."""
    order = np.argsort(groups, kind="stable")
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    known = np.isfinite(values[order])
    held = known * weights[order, None]
    totals = np.add.reduceat(held, starts)
    sums = np.add.reduceat(held * np.where(known, values[order], 0), starts)
    return sums / np.where(totals > 0, totals, np.nan)
