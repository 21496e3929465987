import numpy as np
import pytest

from core.features.measurements import MEASUREMENTS, NAMES, measure
from core.matching.text.streams import STREAMS
from tests.evidence.text.writers import item, line, word


def values(explanation):
    return {entry.label: entry.value for entry in explanation.contributions}


@pytest.mark.parametrize("parts", [[line(3)], [word(3)], [word(3), line(9)]])
def test_contributions_add_up_to_the_score_that_was_used(lab, parts):
    explanation = lab.explain(item(*parts), 3)
    score = lab.verify(item(*parts), 3).comparison.score
    assert explanation.base + sum(values(explanation).values()) == pytest.approx(score, abs=1e-6)
    assert [len(part) for part in explanation.ink_map] == [len(part.sample) for part in parts]
    assert explanation.closest_reference in lab.references(3)


def test_every_kind_of_named_measurement_contributes(lab):
    found = values(lab.explain(item(line(3)), 3))
    assert {m.group for m in MEASUREMENTS if found.get(m.label)} == {m.group for m in MEASUREMENTS}


def test_sentences_quote_both_sides_with_units(lab):
    pressures = [measure(w.sample) for w in (line(3), *lab.references(3).values())]
    questioned, *known = np.array(pressures)[:, NAMES.index("mean_pressure")]
    expected = (
        f"Pressure is {questioned:.0f} levels; "
        f"the known writing has {min(known):.0f} to {max(known):.0f} levels."
    )
    points = lab.explain(item(line(3)), 3).points
    assert any(point.startswith(expected) for point in points), points


def test_the_map_shares_out_the_streams_and_finds_the_foreign_part(lab):
    explanation = lab.explain(item(line(3), line(9)), 3)
    own, foreign = map(sum, explanation.ink_map)
    streams = sum(values(explanation).get(stream.label, 0) for stream in STREAMS)
    assert own + foreign == pytest.approx(streams, abs=1e-6)
    assert own > 0 > foreign


def test_importance_is_led_by_a_stream(lab):
    importance = lab.system.scorer.importance()
    assert importance[0].label in {stream.label for stream in STREAMS}
    assert all(entry.value > 0 for entry in importance)
