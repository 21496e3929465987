from dataclasses import replace

import numpy as np
import pytest

from core.demo.writers import SyntheticWriter
from tests.evidence.signature import alterations as alter
from tests.evidence.signature.conftest import item, later


@pytest.mark.parametrize(
    "samples",
    [
        [later(3)],
        [SyntheticWriter(3).simulation()],
        [alter.as_on_a_web_pad(alter.turned(later(3), 40)), alter.without(later(3, 21), "time")],
    ],
)
def test_the_values_add_up_to_the_score_that_ranked(laboratory, samples):
    explained = laboratory.explain(item(*samples), "w3")
    total = explained.base + sum(contribution.value for contribution in explained.contributions)
    assert total == pytest.approx(laboratory.search(item(*samples)).candidates[0].score, abs=1e-9)
    assert [len(values) for values in explained.ink_map] == [len(sample) for sample in samples]
    assert explained.closest_reference in laboratory.references("w3")


def test_the_map_points_at_the_part_that_was_altered(laboratory):
    sample = later(3)
    share = np.linspace(0, 1, len(sample))
    altered = (share > 0.6) & (share < 0.8)
    wobble = 0.2 * np.ptp(sample.y) * np.sin(40 * sample.time) * altered
    explained = laboratory.explain(item(replace(sample, y=sample.y + wobble)), "w3")
    values = np.array(explained.ink_map[0])
    assert values[altered & sample.contact].mean() < 0 < values[~altered & sample.contact].mean()


def test_slow_writing_is_explained_by_its_pace_with_units(laboratory):
    explained = laboratory.explain(item(replace(later(3), time=2.5 * later(3).time)), "w3")
    assert {c.label: c.value for c in explained.contributions}["Duration and pace"] < -1
    (point,) = (point for point in explained.points if point.startswith("Duration and pace"))
    assert "against" in point and "the known signatures have" in point
    assert point.endswith((" s.", "/s.", "/s²."))


def test_importance_is_ordered_and_uses_the_headings_of_an_explanation(laboratory):
    importance = laboratory.system.scorer.importance()
    values = [heading.value for heading in importance]
    assert values == sorted(values, reverse=True) and values[-1] >= 0
    explained = laboratory.explain(item(later(3)), "w3")
    assert {c.label for c in importance} == {c.label for c in explained.contributions}
