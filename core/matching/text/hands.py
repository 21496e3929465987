"""Several samples taken as one hand: a writer's known writing, or a pooled item."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.compiled import compiled
from core.ink.sample import OPTIONAL_CHANNELS, Flags, Floats, Integers
from core.matching.devices import Device
from core.matching.text import traits
from core.matching.text.model import CHANNELS, FORMAT, INK, RATE, TRAITS, UNIT, StyleModel

_HARDLY_ANY = 20


@dataclass(frozen=True, eq=False)
class Hands:
    """A row for each hand."""

    codes: Floats
    """The mean by ink. What depends on the device comes from the hand's main device alone."""
    traits: Floats
    ink: Floats
    units: Integers
    devices: list[Device]
    """The distinct main devices: those on which each hand has written most."""
    device_of: Integers

    def __len__(self) -> int:
        return len(self.codes)

    @classmethod
    def merge(
        cls,
        model: StyleModel,
        codes: Floats,
        rows: Integers,
        hand_of: Integers,
        device_names: Sequence[str],
    ) -> "Hands":
        """The given rows of `codes`, none of them a dot, by hands numbered from 0 without gaps."""
        facts = codes[rows, : RATE + 1].astype(float)
        ink = facts[:, INK].copy()
        kinds = list(zip(device_names, *facts[:, [FORMAT, CHANNELS, UNIT]].T.tolist(), strict=True))
        on_main, main_rows = _main_kinds(kinds, hand_of, ink)
        means = _means(codes, rows, hand_of, ink, on_main, _bound_columns(model))
        described = zip(main_rows.tolist(), np.nan_to_num(means[:, RATE]).tolist(), strict=True)
        distinct: dict[tuple[str, float, float, float, int], int] = {}
        device_of = [
            distinct.setdefault((*kinds[row], round(rate)), len(distinct))
            for row, rate in described
        ]
        devices = [
            Device(name.strip().casefold(), str(file_format), _channels(int(flags)), rate or None)
            for name, file_format, flags, _, rate in distinct
        ]
        return cls(
            means,
            traits.from_averageable(means[:, TRAITS]),
            np.bincount(hand_of, ink).astype(float),
            facts[main_rows, UNIT].astype(int),
            devices,
            np.array(device_of),
        )

    def share_device(self, other: Device) -> Flags:
        return np.array([not device.difference(other) for device in self.devices])[self.device_of]

    def is_foreign(self, other: Device) -> bool:
        """Whether most hands used one device and hardly any used this other one.

        Sampling rates are disregarded, since they drift on one device.
        """
        kinds = [replace(device, rate=None) for device in self.devices]
        counts: Counter[Device] = Counter()
        for kind, count in zip(kinds, np.bincount(self.device_of).tolist(), strict=True):
            counts[kind] += count
        sharing = sum(count for kind, count in counts.items() if not kind.difference(other))
        return sharing <= min(_HARDLY_ANY, len(self) / 10) and max(counts.values()) > len(self) / 2


def _channels(flags: int) -> tuple[str, ...]:
    return ("x", "y", *(name for bit, name in enumerate(OPTIONAL_CHANNELS) if flags >> bit & 1))


def _main_kinds(kinds: Sequence[object], hand_of: Integers, ink: Floats) -> tuple[Flags, Integers]:
    """Which samples are of the kind that holds most of their hand's ink, and one such a hand."""
    numbers: dict[object, int] = {}
    pairs = zip(hand_of.tolist(), kinds, strict=True)
    pair_of = np.array([numbers.setdefault(pair, len(numbers)) for pair in pairs])
    order = np.lexsort((pair_of, -np.bincount(pair_of, ink)[pair_of], hand_of))
    main_rows = order[np.flatnonzero(np.diff(hand_of[order], prepend=-1))]
    return pair_of == pair_of[main_rows][hand_of], main_rows


def _bound_columns(model: StyleModel) -> Flags:
    bound = np.zeros(model.width, bool)
    bound[RATE] = True
    bound[TRAITS] = [*(traits.DEVICE_BOUND | traits.UNIT_BOUND), True]
    for stream, block in model.blocks.items():
        bound[block] = stream.device_bound
    return bound


@compiled
def _means(
    codes: Floats, rows: Integers, hand_of: Integers, ink: Floats, on_main: Flags, bound: Flags
) -> Floats:
    sums = np.zeros((hand_of.max() + 1, len(bound)))
    weights = np.zeros(sums.shape)
    for i in range(len(rows)):
        code, total, weight = codes[rows[i]], sums[hand_of[i]], weights[hand_of[i]]
        for column in range(len(bound)):
            if not np.isnan(code[column]) and (on_main[i] or not bound[column]):
                total[column] += ink[i] * code[column]
                weight[column] += ink[i]
    for hand in range(len(sums)):
        for column in range(len(bound)):
            held = weights[hand, column]
            sums[hand, column] = sums[hand, column] / held if held > 0 else np.nan
    return sums
