"""What is fitted on a gallery of text: one model for each population, and how it is stored."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from core.evidence.text.calibrator import Calibrator
from core.ink.sample import Arrays, Floats, Integers
from core.matching.text.parameters import FOLDS
from core.matching.text.populations import RecordingProfile, nearest_profiles
from core.matching.text.templates import Templates
from core.matching.text.variation import Variation
from core.results import RocCurve

NO_POPULATION = -1


@dataclass(frozen=True, eq=False)
class Population:
    """Enough writers who were recorded alike to support a ratio. It does not know who they are."""

    profile: RecordingProfile
    variation: Variation
    calibrator: Calibrator | None
    roc: RocCurve | None
    typical_values: Floats
    """(trials, TERMS): what each term added to the true writer's score."""

    def to_arrays(self, prefix: str) -> Arrays:
        """For storing within a model, under names that start with the prefix."""
        return {
            **_plain_arrays(self.profile, f"{prefix}.profile"),
            **self.variation.to_arrays(prefix),
            **(self.calibrator.to_arrays(prefix) if self.calibrator else {}),
            **(_plain_arrays(self.roc, f"{prefix}.roc") if self.roc else {}),
            f"{prefix}.typical_values": self.typical_values,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str) -> "Population":
        """The inverse of `to_arrays`."""
        roc = None
        if f"{prefix}.roc.source" in arrays:
            curve = _plain_values(RocCurve, arrays, f"{prefix}.roc")
            rates = [name for name, value in curve.items() if isinstance(value, np.ndarray)]
            curve.update({name: tuple(curve[name].tolist()) for name in rates})
            roc = RocCurve(**curve)
        return cls(
            RecordingProfile(**_plain_values(RecordingProfile, arrays, f"{prefix}.profile")),
            Variation.from_arrays(arrays, prefix),
            Calibrator.from_arrays(arrays, prefix),
            roc,
            arrays[f"{prefix}.typical_values"],
        )


@dataclass(frozen=True, eq=False)
class TextModel:
    """The populations of a gallery, largest first."""

    populations: tuple[Population, ...]
    general: Variation
    """For writers of no population: the largest one's, or else that of the whole gallery."""
    fitted_samples: Integers
    fitted_folds: Integers
    """For each of `fitted_samples`, the fold whose whitening has not seen it."""

    def variation(self, population: int) -> Variation:
        """That of the population at this place, or the general one for `NO_POPULATION`."""
        return self.general if population < 0 else self.populations[population].variation

    def calibrator(self, population: int) -> Calibrator | None:
        """That of the population at this place, if it has one."""
        return self.populations[population].calibrator if population >= 0 else None

    def populations_of(self, templates: Templates) -> Integers:
        """For each template, the place of the population that it fits, or `NO_POPULATION`."""
        return nearest_profiles([population.profile for population in self.populations], templates)

    def folds(self, sample_ids: Integers, writers: Integers) -> Integers:
        """By writer number. Any fold would do for a writer whom the fit has not seen."""
        folds = np.arange(writers.max(initial=-1) + 1) % FOLDS
        _, rows, fitted = np.intersect1d(sample_ids, self.fitted_samples, return_indices=True)
        counted = writers[rows] >= 0
        folds[writers[rows[counted]]] = self.fitted_folds[fitted[counted]]
        return folds

    def to_arrays(self) -> Arrays:
        """The model as it is stored."""
        arrays = {} if self.populations else self.general.to_arrays("general")
        for place, population in enumerate(self.populations):
            arrays |= population.to_arrays(f"population {place}")
        return arrays | {
            "populations": np.array(len(self.populations)),
            "fitted_samples": self.fitted_samples,
            "fitted_folds": self.fitted_folds,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "TextModel":
        """The inverse of `to_arrays`."""
        found = tuple(Population.from_arrays(arrays, prefix) for prefix in _prefixes(arrays))
        general = found[0].variation if found else Variation.from_arrays(arrays, "general")
        return cls(found, general, arrays["fitted_samples"], arrays["fitted_folds"])


def stored_profiles(arrays: Arrays) -> list[RecordingProfile]:
    """Those of a stored model's populations, without the time that reading all of it takes."""
    return [
        RecordingProfile(**_plain_values(RecordingProfile, arrays, f"{prefix}.profile"))
        for prefix in _prefixes(arrays)
    ]


def _prefixes(arrays: Arrays) -> list[str]:
    return [f"population {place}" for place in range(int(arrays["populations"]))]


def _plain_arrays(record: Any, prefix: str) -> Arrays:
    return {f"{prefix}.{name}": np.asarray(value) for name, value in vars(record).items()}


def _plain_values(record_type: Any, arrays: Arrays, prefix: str) -> dict[str, Any]:
    stored = {field.name: arrays[f"{prefix}.{field.name}"] for field in fields(record_type)}
    return {name: array if array.ndim else array.item() for name, array in stored.items()}
