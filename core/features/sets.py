"""The three sets of named measurements: the examiner's, Kutzner's and Hasan's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from core.features import hasan
from core.features.feature import Feature, extract
from core.features.kutzner.geometrical import GEOMETRICAL
from core.features.kutzner.statistical import STATISTICAL
from core.features.kutzner.temporal import TEMPORAL
from core.features.measurements import MEASUREMENTS, Measurement, measure
from core.ink.sample import Floats, Sample


@dataclass(frozen=True, eq=False)
class FeatureSet:
    title: str
    features: Sequence[Feature | Measurement]
    groups: Sequence[str]
    """The group of each feature."""
    measure: Callable[[Sample], Floats]

    @property
    def names(self) -> list[str]:
        return [feature.name for feature in self.features]


def _published(title: str, groups: Mapping[str, Sequence[Feature]]) -> FeatureSet:
    features = tuple(chain.from_iterable(groups.values()))
    group_of_each = [group for group, members in groups.items() for _ in members]
    return FeatureSet(title, features, group_of_each, partial(extract, features))


FEATURE_SETS = {
    "examiner": FeatureSet(
        "Examiner's measurements", MEASUREMENTS, [m.group for m in MEASUREMENTS], measure
    ),
    "kutzner": _published(
        "Kutzner et al. 2019",
        {"geometrical": GEOMETRICAL, "statistical": STATISTICAL, "temporal": TEMPORAL},
    ),
    "hasan": _published(
        "Hasan et al. 2022",
        {
            "speed": hasan.SPEED,
            "acceleration": hasan.ACCELERATION,
            "pressure": hasan.PRESSURE,
            "pen angles": hasan.PEN_ANGLES,
            "pressure change": hasan.PRESSURE_CHANGE,
        },
    ),
}
