from math import log10

from hypothesis import given, settings
from hypothesis import strategies as st

from core.evidence.method import Standing
from core.evidence.outcome import decide
from core.evidence.scale import VerbalScale, finding_title
from core.results import Comparison
from tests.evidence.test_scale import ratio

SCORED = Comparison(outcome="insufficient", reason="", score=1.0)
STANDINGS = st.builds(
    Standing,
    writers_searched=st.sampled_from([1, 50]),
    **dict.fromkeys(("above_chance", "alike_in_form", "outranked"), st.booleans()),
)


def among(writers, above_chance):
    return Standing(writers_searched=writers, above_chance=above_chance)


def decided(times, standing, *, signature=True, chance=1000):
    ratios = [ratio(times), ratio(40, "unrelated")] if signature else [ratio(times, "unrelated")]
    unbounded = {"simulation": log10(times), "unrelated": log10(chance)}
    unbounded = unbounded if signature else {"unrelated": log10(times)}
    return decide(SCORED, ratios, unbounded, standing, pair=False)


@settings(max_examples=300)
@given(st.sampled_from([1 / 40, 0.4, 0.6, 1, 1.9, 2.1, 5, 11, 40]), STANDINGS, st.booleans())
def test_the_outcome_and_the_reported_ratio_never_disagree(times, standing, signature):
    found, searched = decided(times, standing, signature=signature), standing.writers_searched > 1
    title = finding_title(found, VerbalScale(), searched=searched)
    if found.headline_ratio(searched=searched) is None:
        assert found.outcome in ("none", "inconclusive") and "support" not in title.lower()
    else:
        allowed = {
            "candidate": times > 2,
            "inconclusive": 0.5 < times < 10,
            "possible_simulation": times < 0.5,
            "none": times < 0.5,
        }
        assert allowed[found.outcome]


def test_a_signature_that_resembles_its_model_is_judged_by_its_ratio():
    outcomes = [decided(times, among(1, True)).outcome for times in (0.4, 1, 1.9, 2.1)]
    assert outcomes == ["possible_simulation", "inconclusive", "inconclusive", "candidate"]
    assert "disguised" in decided(0.1, among(1, True)).reason


def test_a_named_writers_text_is_not_set_aside_for_a_test_that_belongs_to_searches():
    assert decided(24, among(1, False), signature=False).outcome == "candidate"
    assert decided(24, among(50, False), signature=False).outcome == "none"
