"""The weights, calibrations and thresholds that turn differences into evidence.

`training` fits them, for each set of channels. A gallery's model holds a copy, so that a result
can be repeated after they change, and adds what is its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike

from core.evidence.calibration import Calibration
from core.evidence.method import Calibrated, Rerun
from core.ink.sample import Arrays, Floats
from core.matching.signature.channels import Channels
from core.matching.signature.fusion import Fusion
from core.matching.signature.model import ScoreModel
from core.matching.signature.scoring import WriterScore
from core.results import Alternative, RocCurve

ALTERNATIVES: tuple[Alternative, ...] = ("simulation", "unrelated")
ROC_POINTS = 200
SHIPPED_FILE = files("core.evidence.signature") / "shipped.npz"


@cache
def shipped_arrays() -> Arrays:
    """The model that is installed with the program."""
    with SHIPPED_FILE.open("rb") as file, np.load(file) as stored:
        return dict(stored)


@dataclass(frozen=True, eq=False)
class ChannelModel:
    """What ships for one set of channels."""

    fusion: Fusion
    calibrations: dict[Alternative, Calibration]
    """Conditioned on `conditions`."""
    curves: dict[Alternative, RocCurve]
    tail: Floats
    """The mean and spread of a normal curve fitted to the highest scores of unrelated writers, and
    the score that only `ABSENT_NAMED` of simulations reach.
    """

    def to_arrays(self) -> Arrays:
        """For `stack`."""
        arrays = {f"fusion.{f.name}": getattr(self.fusion, f.name) for f in fields(Fusion)}
        for alternative in ALTERNATIVES:
            arrays |= self.calibrations[alternative].to_arrays(alternative)
            arrays |= curve_to_arrays(self.curves[alternative], f"{alternative} curve")
        return arrays | {"tail": self.tail}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "ChannelModel":
        """The inverse of `to_arrays`."""
        return cls(
            Fusion(*(arrays[f"fusion.{f.name}"] for f in fields(Fusion))),
            {name: Calibration.from_arrays(arrays, name) for name in ALTERNATIVES},
            {name: _curve_from_arrays(arrays, f"{name} curve", name) for name in ALTERNATIVES},
            arrays["tail"],
        )


def stack(models: dict[Channels, ChannelModel]) -> Arrays:
    """The shipped arrays, whose first axis runs over the sets of channels."""
    rows = [model.to_arrays() | {"name": np.array(key.name)} for key, model in models.items()]
    return {f"shipped.{name}": np.array([row[name] for row in rows]) for name in rows[0]}


def replacing_shipped(weights: Arrays) -> Arrays:
    """Trained weights, with the shipped ones for any channels that their material lacked."""
    shipped = shipped_arrays()
    lacking = ~np.isin(shipped["shipped.name"], weights["shipped.name"])
    stacked = (name for name in shipped if name.startswith("shipped."))
    return weights | {n: np.concatenate((weights[n], shipped[n][lacking])) for n in stacked}


def error_rates(weights: Arrays) -> dict[str, float]:
    """The equal error rate against simulations, by the name of each set of channels."""
    names, rates = weights["shipped.name"], weights["shipped.simulation curve.equal_error_rate"]
    return dict(zip(names.tolist(), rates.tolist(), strict=True))


def conditions(references: ArrayLike) -> Floats:
    """What a calibration is conditioned on, besides the channels."""
    return np.log(np.asarray(references, float))


class SignatureModel(ScoreModel):
    """The weights, with the calibrations and curves that give their scores a meaning."""

    def __init__(self, arrays: Arrays) -> None:
        super().__init__(arrays)
        self.shipped = cache(lambda key: ChannelModel.from_arrays(self.shipped_arrays(key)))

    @cached_property
    def own(self) -> dict[Alternative, Calibration]:
        """The gallery's calibrations, which replace the shipped ones."""
        present = (name for name in ALTERNATIVES if f"own {name}.slope" in self.arrays)
        return {name: Calibration.from_arrays(self.arrays, f"own {name}") for name in present}

    def calibrated(self, found: WriterScore, reruns: Sequence[Rerun]) -> list[Calibrated]:
        """For each alternative: the gallery's calibration if it has one, else the shipped."""
        given, calibrations = (
            conditions(found.references),
            self.shipped(found.channels).calibrations,
        )
        return [
            Calibrated(self.own[name], found.score, reruns=reruns)
            if name in self.own
            else Calibrated(shipped, found.score, given, reruns)
            for name, shipped in calibrations.items()
        ]

    def curves(self, channels: Channels) -> tuple[RocCurve, ...]:
        """The error rates for each alternative, from where its calibration comes from."""
        return tuple(
            _curve_from_arrays(self.arrays, f"own {name} curve", name)
            if name in self.own
            else self.shipped(channels).curves[name]
            for name in ALTERNATIVES
        )


@cache
def shipped_model() -> SignatureModel:
    """As installed, with nothing of any gallery's."""
    return SignatureModel(shipped_arrays())


def curve_to_arrays(curve: RocCurve, prefix: str) -> Arrays:
    """For storing within a model, padded to `ROC_POINTS`."""
    points = np.array([curve.thresholds, curve.false_accept, curve.true_accept])
    return {
        f"{prefix}.points": np.pad(points, ((0, 0), (0, ROC_POINTS - points.shape[1])), "edge"),
        f"{prefix}.source": np.array(curve.source),
        f"{prefix}.equal_error_rate": np.array(curve.equal_error_rate),
        f"{prefix}.counts": np.array([curve.genuine_trials, curve.other_trials, curve.writers]),
    }


def _curve_from_arrays(arrays: Arrays, prefix: str, alternative: Alternative) -> RocCurve:
    points = arrays[f"{prefix}.points"]
    thresholds, false_accept, true_accept = points[:, : len(set(points[0]))].tolist()
    genuine, other, writers = arrays[f"{prefix}.counts"].tolist()
    return RocCurve(
        alternative=alternative,
        source=str(arrays[f"{prefix}.source"]),
        thresholds=tuple(thresholds),
        false_accept=tuple(false_accept),
        true_accept=tuple(true_accept),
        equal_error_rate=float(arrays[f"{prefix}.equal_error_rate"]),
        genuine_trials=genuine,
        other_trials=other,
        writers=writers,
    )
