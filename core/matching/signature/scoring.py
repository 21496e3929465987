"""Make the two sides comparable, then score each questioned signature within its form.

An engine measures difference whatever its cause, so what the hand did not cause is removed first.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import and_
from statistics import fmean

import numpy as np

from core.features.measurements import NAMES
from core.ink.sample import Floats
from core.matching.devices import DeviceJudgement, judge_devices
from core.matching.signature.channels import Channels
from core.matching.signature.counterpart import common_part
from core.matching.signature.differences import Differences, Signature
from core.matching.signature.forms import Form, Forms
from core.matching.signature.fusion import Weights
from core.matching.signature.model import ScoreModel
from core.matching.signature.parameters import (
    COARSER,
    DIFFERENT_BELOW,
    MIRROR_GAIN,
    MUCH_SLOWER,
    OTHER_PRESSURE_SCALE,
    OTHER_SCALE,
    POSE_REFERENCES,
    SURE_READING,
    SURE_SCORE,
    TURNED_PAD,
)
from core.matching.signature.pose import Pose, find_pose
from core.matching.signature.sampling import Sampling
from core.matching.signature.sides import QuestionedSet, RecordedSignature, ReferenceSet

_TIME = NAMES.index("writing_time")


@dataclass(frozen=True)
class Conditions:
    """Under which one questioned signature is scored."""

    model: ScoreModel
    channels: Channels
    """Those that both sides share."""
    same_device: bool


@dataclass(frozen=True, eq=False)
class FormScore:
    """One questioned signature against one form, or against the part that they have in common."""

    signature: Signature
    form: Form
    """Both as they were compared."""
    channels: Channels
    weights: Weights
    differences: Differences
    terms: Floats
    score: float
    identity: float
    """The log odds that the drawn line is that of the same signature."""
    share: float
    """Of the known signatures that was compared."""
    pose: Pose | None
    rescaled: bool

    @property
    def different(self) -> bool:
        """Whether it is another signature, by its line and by its movement too."""
        slower = self.signature.measures[_TIME] - self.form.variation.centre[_TIME]  # a log
        limit = np.nan_to_num(np.interp(slower, (0, math.log(MUCH_SLOWER)), DIFFERENT_BELOW))
        return bool(self.identity < limit and self.score < 0)


@dataclass(frozen=True, eq=False)
class PartScore:
    """One signature of the item, against the form that suits it best."""

    index: int
    best: FormScore
    conditions: Conditions
    sorting: Forms
    sampling: Sampling | None
    pressure_rescaled: bool


@dataclass(frozen=True, eq=False)
class WriterScore:
    """An item against one writer's known signatures."""

    questioned: QuestionedSet
    known: ReferenceSet
    devices: DeviceJudgement
    parts: tuple[PartScore, ...]
    """Those that the score rests on."""
    left_out: tuple[int, ...]
    """Parts that are a different signature from any known, where others remain."""

    @cached_property
    def score(self) -> float:
        """Pooled signatures share a sitting and its accidents, so they are averaged, not added."""
        return fmean(part.best.score for part in self.parts)

    @property
    def different(self) -> bool:
        """Whether nothing in the item is the same signature as a known one."""
        return all(part.best.different for part in self.parts)

    @property
    def identity(self) -> float:
        """The mean log odds of the same signature."""
        return fmean(part.best.identity for part in self.parts)

    @property
    def channels(self) -> Channels:
        """Those that every part was compared on."""
        return reduce(and_, (part.best.channels for part in self.parts))

    @property
    def references(self) -> float:
        """How many references a part was compared with, on average."""
        return fmean(len(part.best.form.ids) for part in self.parts)


def score_writer(
    model: ScoreModel, questioned: QuestionedSet, known: ReferenceSet
) -> WriterScore | None:
    """Score each questioned signature. None where either side has nothing that can be aligned."""
    if not (questioned.parts and known.recordings):
        return None
    own_devices = [part.device for part in questioned.parts.values()]
    devices = judge_devices(own_devices, known.devices, questioned.item.same_device)
    parts = [_part(model, questioned, index, known, devices.same) for index in questioned.parts]
    comparable = [part for part in parts if not part.best.different] or parts
    left_out = tuple(part.index for part in parts if part not in comparable)
    return WriterScore(questioned, known, devices, tuple(comparable), left_out)


def score_form(
    conditions: Conditions,
    signature: Signature,
    form: Form,
    share: float = 1.0,
    pose: Pose | None = None,
) -> FormScore:
    """Score the two as they are. `share` and `pose` say what was done to them before."""
    model, channels = conditions.model, conditions.channels
    rescaled = channels.size and _apart(signature.size, form.size, OTHER_SCALE)
    turned = pose is not None and (pose.mirrored or abs(pose.turn) > TURNED_PAD)
    channels &= Channels("full", pressure=True, angles=not turned, size=not rescaled)
    weights = model.weights(channels, len(form.ids)).for_part(share)
    differences = Differences.of(signature, form.signatures)
    shapes = [known.cleaned.shape for known in form.signatures]
    identity = model.identity.log_odds(signature.cleaned.shape, shapes)
    given = differences.summary(), signature.measures, form.variation, identity
    terms = weights.terms(*given, same_device=conditions.same_device)
    return FormScore(
        signature=signature,
        form=form,
        channels=channels,
        weights=weights,
        differences=differences,
        terms=terms,
        score=float(weights.score(terms)),
        identity=identity,
        share=share,
        pose=pose,
        rescaled=rescaled,
    )


def _part(
    model: ScoreModel, questioned: QuestionedSet, index: int, known: ReferenceSet, same: bool
) -> PartScore:
    recording = questioned.parts[index]
    units = known.units | {recording.writing.sample.unit}
    channels = (recording.channels & known.channels).between(units, same_device=same)
    rescaled = channels.pressure and _apart(
        recording.pressure, known.pressure, OTHER_PRESSURE_SCALE
    )
    if rescaled:
        channels = replace(channels, pressure=False, angles=False)
    sampling = _coarser_sampling(recording, known, channels)
    signature = questioned.signature(index, channels, sampling)
    sorting = known.sorting(channels, sampling, recording.writing.details.date)
    conditions = Conditions(model, channels, same)
    best = max(
        (_best_reading(conditions, signature, form) for form in sorting.forms),
        key=lambda found: (not found.different, found.score),
    )
    return PartScore(index, best, conditions, sorting, sampling, rescaled)


def _coarser_sampling(
    recording: RecordedSignature, known: ReferenceSet, channels: Channels
) -> Sampling | None:
    """What to thin both sides to, where one was recorded much more coarsely."""
    coarsest = min(recording.sampling, known.samplings[0])
    finest = max(recording.sampling, known.samplings[-1])
    return coarsest if channels.timing != "none" and coarsest.rate < COARSER * finest.rate else None


def _best_reading(conditions: Conditions, signature: Signature, form: Form) -> FormScore:
    """The whole as it lies, unless it fits better when turned or in only a part."""
    whole = _in_best_pose(conditions, signature, form)
    known = [known.cleaned for known in form.signatures]
    common = common_part(conditions.model.identity, signature.cleaned, known)
    if common is None:
        return whole
    if common.share < 1:
        form = Form.of(form.ids, [Signature.of(k, conditions.channels) for k in common.known])
    else:
        signature = Signature.of(common.questioned, conditions.channels)
    part = _in_best_pose(conditions, signature, form, common.share)
    kept = common.share * len(common.questioned.points) / len(whole.signature.cleaned.points)
    sure = SURE_READING * (1 - math.log(kept))
    if part.identity > max(whole.identity + SURE_READING, sure):
        return part
    return _better(whole, part, sure) if part.identity > whole.identity else whole


def _in_best_pose(
    conditions: Conditions, signature: Signature, form: Form, share: float = 1.0
) -> FormScore:
    upright = score_form(conditions, signature, form, share)
    typical = [known.course for known in form.signatures[:POSE_REFERENCES]]
    pose = find_pose(signature.course, typical, mirror=upright.score < 0)
    if pose is None:
        return upright
    righted = replace(signature.cleaned, sample=pose.undo(signature.cleaned.sample))
    posed = score_form(conditions, Signature.of(righted, conditions.channels), form, share, pose)
    return _better(upright, posed, SURE_READING, pose.mirrored * MIRROR_GAIN)


def _better(plain: FormScore, other: FormScore, sure: float, gain: float = 0.0) -> FormScore:
    """Some turn or part of a stranger's signature always fits better, so that is not enough."""
    same = not plain.different or other.identity > sure or other.score > SURE_SCORE
    return other if same and other.score > plain.score + gain else plain


def _apart(a: float, b: float, factor: float) -> bool:
    return bool(a > factor * b or b > factor * a)
