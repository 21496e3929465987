"""Make the two sides comparable, then score each questioned signature within its form.

An engine measures difference whatever its cause, so what the hand did not cause is removed first.
"""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import and_
from statistics import fmean

from core.evidence.signature.forms import Form, Sorting
from core.evidence.signature.model import Model, conditions
from core.evidence.signature.sides import Known, Questioned, Recording
from core.ink.sample import Floats
from core.matching.alignment.channels import Channels
from core.matching.alignment.differences import DISTANCE, Signature, likeness_of_form, summarise
from core.matching.alignment.fusion import Weights
from core.matching.alignment.pose import Pose, find_pose
from core.matching.alignment.residuals import Residuals, residuals
from core.matching.alignment.sampling import COARSER, Sampling
from core.matching.devices import DeviceJudgement, judge_devices

OTHER_SCALE = 1.7
OTHER_PRESSURE_SCALE = 3.0
"""Ratios of size and of pressure beyond natural variation, which point to another scale."""
MIRROR_GAIN = 5.0
"""Points of score by which a mirror image must fit better."""
TURNED_PAD = 20.0
"""Degrees beyond which the pen's lean no longer lies as it did to the writing."""
LESS_TURNING, LESS_TIME, MORE_TURNING = 0.62, 0.7, 2.5
"""Shares of the known amount that neither the writer nor an imitator of that form reaches."""
POSE_REFERENCES = 4


@dataclass(frozen=True, eq=False)
class Weighing:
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
class Part:
    """One signature of the item, against the form that suits it best."""

    index: int
    best: Weighing
    sorting: Sorting
    sampling: Sampling | None
    pressure_rescaled: bool


@dataclass(frozen=True, eq=False)
class Match:
    questioned: Questioned
    known: Known
    devices: DeviceJudgement
    parts: tuple[Part, ...]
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
    def conditions(self) -> float:
        return conditions(fmean(len(part.best.form.ids) for part in self.parts))


def match(model: Model, questioned: Questioned, known: Known) -> Match | None:
    """None where either side has nothing that can be aligned."""
    if not (questioned.parts and known.recordings):
        return None
    own_devices = [part.device for part in questioned.parts.values()]
    devices = judge_devices(own_devices, known.devices, questioned.item.same_device)
    parts = [_part(model, questioned, index, known, devices.same) for index in questioned.parts]
    comparable = [part for part in parts if not part.best.other_form] or parts
    left_out = tuple(part.index for part in parts if part not in comparable)
    return Match(questioned, known, devices, tuple(comparable), left_out)


def weigh(
    model: Model,
    signature: Signature,
    form: Form,
    channels: Channels,
    same_device: bool,
    pose: Pose | None = None,
) -> Weighing:
    rescaled = channels.size and _apart(signature.amount[2], form.amount[2], OTHER_SCALE)
    turned = pose is not None and (pose.mirrored or abs(pose.turn) > TURNED_PAD)
    channels &= Channels("full", pressure=True, angles=not turned, size=not rescaled)
    weights = model.weights(channels, len(form.ids))
    found = [residuals(signature.series, known.series) for known in form.signatures]
    summary = summarise(found)
    terms = weights.terms(summary, signature.measures, form.variation, same_device=same_device)
    return Weighing(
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


def _part(model: Model, questioned: Questioned, index: int, known: Known, same: bool) -> Part:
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
    weighings = (_in_best_pose(model, signature, form, channels, same) for form in sorting.forms)
    return Part(index, max(weighings, key=lambda w: w.score), sorting, sampling, rescaled)


def _coarser_sampling(recording: Recording, known: Known, channels: Channels) -> Sampling | None:
    """What to thin both sides to, where one was recorded much more coarsely."""
    coarsest = min(recording.sampling, known.samplings[0])
    finest = max(recording.sampling, known.samplings[-1])
    return coarsest if channels.timing != "none" and coarsest.rate < COARSER * finest.rate else None


def _in_best_pose(
    model: Model, signature: Signature, form: Form, channels: Channels, same_device: bool
) -> Weighing:
    upright = weigh(model, signature, form, channels, same_device)
    typical = [known.course for known in form.signatures[:POSE_REFERENCES]]
    pose = find_pose(signature.course, typical, mirror=upright.score < 0)
    if pose is None:
        return upright
    righted = Signature.of(pose.undo(signature.sample), channels)
    posed = weigh(model, righted, form, channels, same_device, pose)
    return posed if posed.score > upright.score + pose.mirrored * MIRROR_GAIN else upright


def _apart(a: float, b: float, factor: float) -> bool:
    return bool(a > factor * b or b > factor * a)
