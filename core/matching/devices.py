"""Whether two sets of writing come from one kind of device."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.ink.details import Writing
from core.ink.kinematics import inked_steps
from core.ink.provenance import format_family
from core.ink.sample import Floats, Sample
from core.matching.parameters import RATE_TOLERANCE


@dataclass(frozen=True)
class Device:
    """What a sample shows of its device."""

    name: str
    format: str
    channels: tuple[str, ...]
    rate: float | None
    top_rate: float | None = None
    """A pad that records by distance reaches it only where the pen is fast."""

    @classmethod
    def of(cls, writing: Writing) -> "Device":
        """From the stated name, the format, the channels and the time steps."""
        sample = writing.sample
        name = writing.details.device.strip().casefold()
        return cls(
            name,
            format_family(sample.format),
            sample.channels,
            sampling_rate(sample),
            _top_rate(sample),
        )

    def difference(self, other: "Device") -> str:
        """Why the two are taken to differ, as a phrase; empty where they are not."""
        if self.name and other.name:
            return "" if self.name == other.name else "they are named differently"
        if self.format != other.format:
            return "the file formats differ"
        if self.channels != other.channels:
            return "they record different channels"
        if self.rate and other.rate and not _near(self.rate, other.rate):
            if self.top_rate and other.top_rate and _near(self.top_rate, other.top_rate):
                return ""
            slow, fast = sorted((self.rate, other.rate))
            return f"they record {slow:.0f} and {fast:.0f} points a second"
        return ""


@dataclass(frozen=True)
class DeviceJudgement:
    """Whether two sides are taken to share a kind of device."""

    same: bool
    reason: str = ""
    """Why they are taken to differ, as a phrase."""


def sampling_rate(sample: Sample) -> float | None:
    """Mean points a second while the pen is down, leaving out gaps."""
    # Not the median step, which jumps about where the stamps are rounded.
    steps = _sorted_steps(sample)
    return float(1 / steps[steps <= 3 * steps[3 * len(steps) // 4]].mean()) if len(steps) else None


def _top_rate(sample: Sample) -> float | None:
    steps = _sorted_steps(sample)
    return float(1 / steps[len(steps) // 4]) if len(steps) else None


def _sorted_steps(sample: Sample) -> Floats:
    return (
        np.empty(0) if sample.time is None else np.sort(np.diff(sample.time)[inked_steps(sample)])
    )


def _near(a: float, b: float) -> bool:
    return max(a, b) <= RATE_TOLERANCE * min(a, b)


def judge_devices(
    questioned: Iterable[Device], known: Iterable[Device], stated: bool | None = None
) -> DeviceJudgement:
    """The examiner's word if given; else the same only if every pair of samples agrees."""
    if stated is not None:
        return DeviceJudgement(stated, "" if stated else "the examiner said so")
    others = list(known)
    reason = next((why for a in questioned for b in others if (why := a.difference(b))), "")
    return DeviceJudgement(not reason, reason)
