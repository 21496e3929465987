"""The writing as a result compared it, for every figure and measurement that is shown beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.ink.details import Writing
from core.ink.gallery import References
from core.ink.sample import Flags, Integers, Sample
from core.results import Comparison


@dataclass(frozen=True, eq=False)
class Extent:
    """How much of one sample that an engine was given took part, and which way up."""

    given: Writing
    """Mirrored, where its mirror image was compared."""
    mirrored: bool
    left_out: dict[str, Integers]
    """Indices of points, by the reason."""
    flags: Flags
    """The points that `writing` holds. A resting pen stays, since it breaks no line."""

    @classmethod
    def of(
        cls,
        comparison: Comparison | None,
        given: Writing,
        *,
        part: int | None = None,
        sample: int | None = None,
    ) -> "Extent":
        """For the questioned `part` at this position, or for the known `sample` of this id."""
        omitted = comparison.omitted if comparison else ()
        own = [each for each in omitted if (each.part, each.sample) == (part, sample)]
        left_out = {
            each.reason: np.concatenate([np.arange(*run) for run in each.runs]) for each in own
        }
        keep = np.ones(len(given.sample), bool)
        for each in own:
            keep[left_out[each.reason]] &= each.at_rest
        mirrored = comparison is not None and part is not None and comparison.is_mirrored(part)
        if mirrored:
            given = replace(given, sample=mirror_image(given.sample))
        return cls(given, mirrored, left_out, keep)

    @property
    def writing(self) -> Writing:
        """What was compared."""
        given = self.given
        return given if self.flags.all() else replace(given, sample=given.sample.subset(self.flags))


def mirror_image(sample: Sample) -> Sample:
    """With y reversed, as if its axis had been read the other way."""
    return replace(sample, y=-sample.y)


def as_compared(
    comparison: Comparison | None, parts: Sequence[Writing], known: References
) -> tuple[list[Writing], dict[int, Writing]]:
    """Both sides without their stray marks and unmatched stretches, and the right way up."""
    return (
        [Extent.of(comparison, each, part=index).writing for index, each in enumerate(parts)],
        {key: Extent.of(comparison, each, sample=key).writing for key, each in known.items()},
    )
