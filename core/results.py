"""What a search or a comparison returns. Plain data, which is stored as JSON once frozen.

Writers appear as codes. No sentence here holds a name, so erasing a writer leaves none behind.
"""

from dataclasses import dataclass
from typing import Literal

Outcome = Literal["candidate", "inconclusive", "possible_simulation", "none", "insufficient"]
Alternative = Literal["simulation", "unrelated"]


@dataclass(frozen=True)
class Candidate:
    writer: str
    score: float
    """Higher means more alike, on one scale for all writers."""


@dataclass(frozen=True, kw_only=True)
class Ratio:
    """How much likelier the findings are if the writer wrote it than under the alternative."""

    alternative: Alternative
    log10_lr: float
    log10_lower: float
    log10_upper: float
    bounded_by: str
    """What sets the bounds, as a phrase."""
    population: str
    """The reference population behind the calibration, and how it was split, as a sentence."""
    calibration: str
    """Identifies the calibration."""
    log10_range: tuple[float, float] | None = None
    """The least and the greatest ratio with any one reference, or any one stroke, left out."""


@dataclass(frozen=True)
class Caution:
    code: str
    message: str
    """A statement of fact, which a report prints."""
    advice: str = ""
    """What the operator can do about it. Pages and the command line show it, and no report does."""


@dataclass(frozen=True)
class HeldOut:
    """A known sample that the engine did not use."""

    sample: int
    reason: str
    misfit: bool = False
    """True where it does not fit its writer and awaits the examiner's decision."""
    same_words: bool = False
    """True where it repeats the questioned words, and so is the one to look at beside them."""


@dataclass(frozen=True, kw_only=True)
class Omitted:
    """Points of one sample that took no part in a comparison."""

    reason: str
    runs: tuple[tuple[int, int], ...]
    """Each run's first index and the index after its last, in the sample as it was compared."""
    part: int | None = None
    """The index of the questioned sample in its item, or else"""
    sample: int | None = None
    """the id of the known sample."""
    at_rest: bool = False
    """True where the pen only rested there, so that no line is lost."""


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """One questioned item weighed against one writer's known writing."""

    outcome: Outcome
    reason: str
    score: float | None = None
    ratios: tuple[Ratio, ...] = ()
    """The headline first. Empty where no ratio can be given."""
    references: tuple[int, ...] = ()
    """The ids of the known samples that the score rests on."""
    held_out: tuple[HeldOut, ...] = ()
    same_device: bool | None = None
    adjustments: tuple[str, ...] = ()
    """What was done to make the two sides comparable, one sentence each."""
    cautions: tuple[Caution, ...] = ()
    omitted: tuple[Omitted, ...] = ()
    """The points that `adjustments` say were left out."""
    upright: tuple[int, ...] = ()
    """The pooled parts that were compared as read, where a caution says that others were not."""

    def is_mirrored(self, part: int) -> bool:
        """Whether the mirror image of the questioned sample at this position was compared."""
        return part not in self.upright and any(each.code == "mirrored" for each in self.cautions)

    @property
    def copy_notice(self) -> str:
        """A copy matches better than real writing does, so its ratio must not lead."""
        return next((c.message for c in self.cautions if c.code in ("copy", "too_close")), "")

    @property
    def grounds(self) -> str:
        """The sentence that follows the finding's title."""
        return self.copy_notice or self.reason

    def concerns_writer(self, *, searched: bool) -> bool:
        """Someone always leads a search. They are involved only if it puts them forward."""
        return not searched or self.outcome not in ("none", "insufficient")

    def headline_ratio(self, *, searched: bool) -> Ratio | None:
        """The one ratio that may be given as the finding.

        None for a copy, and for a search's leader who is not put forward. Beside the outcome
        `none` only support for a different writer of text is a finding: a different signature
        says nothing about who could have imitated this one.
        """
        if not self.ratios or self.copy_notice or not self.concerns_writer(searched=searched):
            return None
        ratio = self.ratios[0]
        against = ratio.alternative == "unrelated" and ratio.log10_lr < 0
        return ratio if self.outcome != "none" or against else None


@dataclass(frozen=True)
class Contribution:
    label: str
    """In an examiner's words. The same for every writer, so that two can be set side by side."""
    value: float
    """The SHAP value, in points of score."""
    meaning: str = ""


@dataclass(frozen=True)
class Measured:
    """One named measurement's values on both sides, as far as they could be compared."""

    name: str
    questioned: tuple[float, ...]
    known: tuple[float, ...]


@dataclass(frozen=True)
class Counterparts:
    """For each point of a questioned sample, the matching point of each reference, by its id."""

    direct: dict[int, tuple[int, ...]]
    """From aligning each reference with the questioned sample."""
    carried: dict[int, tuple[int, ...]]
    """From aligning each with the most alike reference, and only that with the questioned."""


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """All that pages and reports show beside a score, so that no later code need work it out.

    `base` plus the contributions' values equals `score`.
    """

    score: float
    base: float
    base_meaning: str
    contributions: tuple[Contribution, ...]
    """Largest in size first."""
    points: tuple[str, ...] = ()
    """The leading likenesses and differences, as plain sentences with units."""
    ink_map: tuple[tuple[float, ...], ...] = ()
    """For each part of the item and each of its points: above 0 speaks for the writer."""
    closest_reference: int | None = None
    measured: tuple[Measured, ...] = ()
    counterparts: tuple[Counterparts, ...] = ()
    """For each part of the item. Like `measured`, empty in a result of release 0.1.0."""

    def counterparts_of(self, part: int) -> Counterparts | None:
        return self.counterparts[part] if self.counterparts else None


@dataclass(frozen=True, kw_only=True)
class RocCurve:
    """Rates of scores at or above each threshold, from the highest threshold down."""

    alternative: Alternative
    source: str
    thresholds: tuple[float, ...]
    false_accept: tuple[float, ...]
    true_accept: tuple[float, ...]
    equal_error_rate: float
    genuine_trials: int
    other_trials: int
    writers: int
