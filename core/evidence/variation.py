"""A writer's natural variation along the questioned writing, for the eye. It feeds no score."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.features.profiles import Profile, profiles, progression
from core.features.quantities import circular_difference, circular_mean_and_spread
from core.ink.sample import Flags, Floats, Integers, Sample
from core.matching.signature.correspondence import correspondence
from core.results import Counterparts

FEWEST_REFERENCES = 3
MARGIN = 0.5
"""Added on both sides, as a share of the band's usual width, since a few samples show less than
a writer's whole range."""
SHORTEST_STRETCH = 0.05
"""Seconds. A briefer excursion is as likely to come from the alignment as from the hand."""

BAND_MEANING = (
    "The band spans the known samples at each corresponding place, widened on both sides by half "
    "its usual width. Genuine writing leaves it here and there too."
)

_RATES = ("speed", "acceleration", "jerk")
_NEVER_NEGATIVE = ("speed", "jerk", "pressure")


@dataclass(frozen=True, eq=False)
class VariationBand:
    """One profile beside the known ones, with a value for each point of the questioned sample."""

    questioned: Profile
    known: dict[int, Floats]
    """Each reference's values at the corresponding points, by sample id."""
    low: Floats | None = None
    """None, like `high` and `outside`, with fewer than `FEWEST_REFERENCES`."""
    high: Floats | None = None
    outside: Flags | None = None


def share_a_scale(first: Sample, second: Sample, *, same_device: bool) -> bool:
    """Whether their lengths can be compared: pixels and device units differ between devices."""
    return first.unit == second.unit and (same_device or first.unit == "mm")


def known_scale(questioned: Sample, known: Sample, *, same_device: bool) -> float:
    """Turns known lengths into the questioned unit; with no common scale, by matching size."""
    if share_a_scale(questioned, known, same_device=same_device):
        return 1.0
    radii = [np.hypot(ink.x.std(), ink.y.std()) for ink in (questioned.ink(), known.ink())]
    return float(radii[0] / radii[1]) if all(radii) else 1.0


def align(questioned: Sample, references: Mapping[int, Sample]) -> Counterparts:
    """Match the points of references of the same signature or text with the questioned ones."""
    if not references:
        return Counterparts({}, {})
    direct = {i: _counterparts(questioned, known) for i, known in references.items()}
    # Aligned one by one with unlike writing, the references would scatter and widen the band until
    # anything fitted. So they are aligned with each other, and carried over by a single alignment.
    anchor = min(references, key=lambda i: _unlikeness(questioned, references[i], direct[i]))
    carried = {
        i: _counterparts(references[anchor], known)[direct[anchor]]
        for i, known in references.items()
    }
    return Counterparts(
        *({i: tuple(p.tolist()) for i, p in by.items()} for by in (direct, carried))
    )


def natural_variation(
    questioned: Sample,
    references: Mapping[int, Sample],
    *,
    same_device: bool,
    stored: Counterparts | None = None,
) -> dict[str, VariationBand]:
    """By profile name, for references of the same signature or text.

    Pressure and pen angles are left out across devices. A result's `stored` alignment is used
    if it covers these references.
    """
    own = {n: p for n, p in profiles(questioned).items() if same_device or n in _RATES}
    if not own or not references:
        return {}
    curves = {
        i: _curves(known, known_scale(questioned, known, same_device=same_device))
        for i, known in references.items()
    }
    covered = stored and references.keys() <= stored.direct.keys()
    aligned = stored if stored and covered else align(questioned, references)

    def along(name: str, points: dict[int, tuple[int, ...]]) -> dict[int, Floats]:
        return {
            i: np.where(questioned.contact, curves[i][name][list(points[i])], np.nan)
            for i in references
            if name in curves[i]
        }

    return {
        name: _variation(name, questioned, profile, known, along(name, aligned.carried))
        for name, profile in own.items()
        if (known := along(name, aligned.direct))
    }


def _curves(sample: Sample, scale: float) -> dict[str, Floats]:
    return {n: p.values * (scale if n in _RATES else 1) for n, p in profiles(sample).items()}


def _counterparts(sample: Sample, other: Sample) -> Integers:
    """For each point of `sample`, the middle one of the points of `other` that it matches."""
    mine, theirs = correspondence(sample, other)
    points, run = np.unique(mine, return_inverse=True)
    middles = np.interp(np.arange(len(sample)), points, np.bincount(run, theirs) / np.bincount(run))
    # A middle may fall in a lift, so it is moved on to a matched point.
    return theirs[np.searchsorted(theirs, middles.round()).clip(max=len(theirs) - 1)]


def _unlikeness(sample: Sample, other: Sample, counterparts: Integers) -> float:
    """How unlike the two shapes are, whatever their size, place and angle."""
    first = (sample.x + 1j * sample.y)[sample.contact]
    second = (other.x + 1j * other.y)[counterparts[sample.contact]]
    first, second = first - first.mean(), second - second.mean()
    sizes = np.linalg.norm(first) * np.linalg.norm(second)
    return float(1 - abs(np.vdot(first, second)) / (sizes or 1))


def _variation(
    name: str, sample: Sample, profile: Profile, known: dict[int, Floats], banded: dict[int, Floats]
) -> VariationBand:
    stacked = np.array(list(banded.values()))
    if name == "azimuth":
        centre, _ = circular_mean_and_spread(profile.values[sample.contact])
        profile = Profile(profile.label, "°", centre + circular_difference(profile.values, centre))
        known = {i: centre + circular_difference(values, centre) for i, values in known.items()}
        stacked = centre + circular_difference(stacked, centre)
    if len(known) < FEWEST_REFERENCES:
        return VariationBand(profile, known)
    low, high = np.fmin.reduce(stacked), np.fmax.reduce(stacked)
    widths = (high - low)[~np.isnan(low)]
    margin = MARGIN * np.median(widths) if len(widths) else 0
    low, high = low - margin, high + margin
    if name in _NEVER_NEGATIVE:
        low = np.maximum(low, 0)
    beyond = (profile.values < low) | (profile.values > high)
    return VariationBand(profile, known, low, high, _lasting(sample, beyond))


def _lasting(sample: Sample, flags: Flags) -> Flags:
    """The flagged stretches that last, within a stroke."""
    continues = np.append(False, flags[:-1] & flags[1:] & (np.diff(sample.stroke) == 0))
    run = np.cumsum(~continues) - 1
    if sample.time is None:  # a share of the line that an ordinary signature draws as quickly
        along = progression(sample).values
        steps, least = np.diff(along, prepend=0), along[-1] * SHORTEST_STRETCH / 2
    else:
        steps, least = np.diff(sample.time, prepend=0), SHORTEST_STRETCH
    return flags & (np.bincount(run, steps * continues)[run] >= least - 1e-9)
