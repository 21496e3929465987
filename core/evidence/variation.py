"""A writer's natural variation along the questioned writing, for the eye. It feeds no score."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.features.profiles import Profile, profiles, progression
from core.features.quantities import circular_difference, circular_mean_and_spread
from core.ink.sample import Flags, Floats, Integers, Sample
from core.matching.alignment.warping import correspondence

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
class Variation:
    """Every array has a value for each point of the questioned sample."""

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


def natural_variation(
    questioned: Sample, references: Mapping[int, Sample], *, same_device: bool
) -> dict[str, Variation]:
    """By profile name, for references of the same signature or text.

    Pressure and pen angles are left out across devices.
    """
    own = {n: p for n, p in profiles(questioned).items() if same_device or n in _RATES}
    aligned: dict[str, dict[int, Floats]] = {name: {} for name in own}
    for sample_id, reference in references.items() if own else ():
        mine, theirs = correspondence(questioned, reference)
        counterpart = np.interp(np.arange(len(questioned)), *_middles(mine, theirs))
        # The middle of a run may fall in a lift, so it is moved to a matched point.
        counterpart = theirs[np.searchsorted(theirs, counterpart.round()).clip(max=len(theirs) - 1)]
        scale = known_scale(questioned, reference, same_device=same_device)
        for name, profile in profiles(reference).items():
            if name in own:
                values = profile.values[counterpart] * (scale if name in _RATES else 1)
                aligned[name][sample_id] = np.where(questioned.contact, values, np.nan)
    return {
        name: _variation(name, questioned, own[name], known)
        for name, known in aligned.items()
        if known
    }


def _middles(mine: Integers, theirs: Integers) -> tuple[Integers, Floats]:
    """Each matched point once, with the middle of the run that it was matched to."""
    points, run = np.unique(mine, return_inverse=True)
    return points, np.bincount(run, theirs) / np.bincount(run)


def _variation(name: str, sample: Sample, profile: Profile, known: dict[int, Floats]) -> Variation:
    if name == "azimuth":
        centre, _ = circular_mean_and_spread(profile.values[sample.contact])
        profile = Profile(profile.label, "°", centre + circular_difference(profile.values, centre))
        known = {i: centre + circular_difference(values, centre) for i, values in known.items()}
    if len(known) < FEWEST_REFERENCES:
        return Variation(profile, known)
    stacked = np.array(list(known.values()))
    low, high = np.fmin.reduce(stacked), np.fmax.reduce(stacked)
    widths = (high - low)[~np.isnan(low)]
    margin = MARGIN * np.median(widths) if len(widths) else 0
    low, high = low - margin, high + margin
    if name in _NEVER_NEGATIVE:
        low = np.maximum(low, 0)
    beyond = (profile.values < low) | (profile.values > high)
    return Variation(profile, known, low, high, _lasting(sample, beyond))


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
