"""Make the two sides comparable, then score each questioned signature within its form.

An engine measures difference whatever its cause, so what the hand did not cause is removed first.
"""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import and_
from statistics import fmean

from core.ink.sample import Floats
from core.matching.devices import DeviceJudgement, judge_devices
from core.matching.signature.channels import Channels
from core.matching.signature.differences import DISTANCE, Signature, likeness_of_form, summarise
from core.matching.signature.forms import Form, Forms
from core.matching.signature.fusion import Weights
from core.matching.signature.model import ScoreModel
from core.matching.signature.parameters import (
    COARSER,
    LESS_TIME,
    LESS_TURNING,
    MIRROR_GAIN,
    MORE_TURNING,
    OTHER_PRESSURE_SCALE,
    OTHER_SCALE,
    POSE_REFERENCES,
    TURNED_PAD,
)
from core.matching.signature.pose import Pose, find_pose
from core.matching.signature.residuals import Residuals, residuals
from core.matching.signature.sampling import Sampling
from core.matching.signature.sides import QuestionedSet, RecordedSignature, ReferenceSet


@dataclass(frozen=True, eq=False)
class FormScore:
    """One questioned signature against one form."""

    signature: Signature
    form: Form
    channels: Channels
    weights: Weights
    residuals: list[Residuals]
    terms: Floats
    score: float
    likeness_of_form: float
    pose: Pose | None
    rescaled: bool

    @property
    def other_form(self) -> bool:
        """Whether it holds so much less, or more, than the known as to be another signature."""
        (turning, seconds, _), (usual_turning, usual_seconds, _) = (
            self.signature.amount,
            self.form.amount,
        )
        less = turning < LESS_TURNING * usual_turning and not seconds > LESS_TIME * usual_seconds
        return self.score < 0 and bool(less or turning > MORE_TURNING * usual_turning)


@dataclass(frozen=True, eq=False)
class PartScore:
    """One signature of the item, against the form that suits it best."""

    index: int
    best: FormScore
    sorting: Forms
    sampling: Sampling | None
    pressure_rescaled: bool


@dataclass(frozen=True, eq=False)
class WriterScore:
    questioned: QuestionedSet
    known: ReferenceSet
    devices: DeviceJudgement
    parts: tuple[PartScore, ...]
    """Those that the score rests on."""
    left_out: tuple[int, ...]
    """Parts of another form than any known, where others remain."""

    @cached_property
    def score(self) -> float:
        """Pooled signatures share a sitting and its accidents, so they are averaged, not added."""
        return fmean(part.best.score for part in self.parts)

    @property
    def other_form(self) -> bool:
        return all(part.best.other_form for part in self.parts)

    @property
    def likeness_of_form(self) -> float:
        return fmean(part.best.likeness_of_form for part in self.parts)

    @property
    def channels(self) -> Channels:
        return reduce(and_, (part.best.channels for part in self.parts))

    @property
    def references(self) -> float:
        """How many references a part was compared with, on average."""
        return fmean(len(part.best.form.ids) for part in self.parts)


def score_writer(
    model: ScoreModel, questioned: QuestionedSet, known: ReferenceSet
) -> WriterScore | None:
    """None where either side has nothing that can be aligned."""
    if not (questioned.parts and known.recordings):
        return None
    own_devices = [part.device for part in questioned.parts.values()]
    devices = judge_devices(own_devices, known.devices, questioned.item.same_device)
    parts = [_part(model, questioned, index, known, devices.same) for index in questioned.parts]
    comparable = [part for part in parts if not part.best.other_form] or parts
    left_out = tuple(part.index for part in parts if part not in comparable)
    return WriterScore(questioned, known, devices, tuple(comparable), left_out)


def score_form(
    model: ScoreModel,
    signature: Signature,
    form: Form,
    channels: Channels,
    same_device: bool,
    pose: Pose | None = None,
) -> FormScore:
    rescaled = channels.size and _apart(signature.amount[2], form.amount[2], OTHER_SCALE)
    turned = pose is not None and (pose.mirrored or abs(pose.turn) > TURNED_PAD)
    channels &= Channels("full", pressure=True, angles=not turned, size=not rescaled)
    weights = model.weights(channels, len(form.ids))
    found = [residuals(signature.series, known.series) for known in form.signatures]
    summary = summarise(found)
    terms = weights.terms(summary, signature.measures, form.variation, same_device=same_device)
    return FormScore(
        signature=signature,
        form=form,
        channels=channels,
        weights=weights,
        residuals=found,
        terms=terms,
        score=float(weights.score(terms)),
        likeness_of_form=float(likeness_of_form(summary[DISTANCE])),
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
    sorting = known.sorting(channels, sampling)
    form_scores = (_in_best_pose(model, signature, form, channels, same) for form in sorting.forms)
    return PartScore(index, max(form_scores, key=lambda w: w.score), sorting, sampling, rescaled)


def _coarser_sampling(
    recording: RecordedSignature, known: ReferenceSet, channels: Channels
) -> Sampling | None:
    """What to thin both sides to, where one was recorded much more coarsely."""
    coarsest = min(recording.sampling, known.samplings[0])
    finest = max(recording.sampling, known.samplings[-1])
    return coarsest if channels.timing != "none" and coarsest.rate < COARSER * finest.rate else None


def _in_best_pose(
    model: ScoreModel, signature: Signature, form: Form, channels: Channels, same_device: bool
) -> FormScore:
    upright = score_form(model, signature, form, channels, same_device)
    typical = [known.course for known in form.signatures[:POSE_REFERENCES]]
    pose = find_pose(signature.course, typical, mirror=upright.score < 0)
    if pose is None:
        return upright
    righted = Signature.of(pose.undo(signature.sample), channels)
    posed = score_form(model, righted, form, channels, same_device, pose)
    return posed if posed.score > upright.score + pose.mirrored * MIRROR_GAIN else upright


def _apart(a: float, b: float, factor: float) -> bool:
    return bool(a > factor * b or b > factor * a)
