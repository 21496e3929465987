from math import log10

import msgspec
import pytest

from core.errors import InputError
from core.evaluation.metrics import roc_curve
from core.evidence.scale import (
    Band,
    VerbalScale,
    bounds_statement,
    chance_statement,
    finding_title,
    format_ratio,
    propositions,
    ratio_text,
    standing_in_tests,
    statement,
)
from core.results import Comparison, Ratio


def ratio(times, alternative="simulation"):
    return Ratio(
        alternative=alternative,
        log10_lr=log10(times),
        log10_lower=log10(1 / 40),
        log10_upper=log10(40),
        bounded_by="the 40 writers",
        population="",
        calibration="",
    )


@pytest.mark.parametrize(
    ("times", "shown", "support"),
    [
        (1, "1", None),
        (1.99, "1.9", None),
        (2, "2", "weak"),
        (9.99, "9.9", "weak"),
        (10, "10", "moderate"),
        (147, "140", "moderately strong"),
        (1000, "1,000", "strong"),
        (54_321, "54,000", "very strong"),
        (0.04, "1/25", "moderate"),
        (0.99, "1", None),
    ],
)
def test_figure_and_words_agree_and_never_round_up(times, shown, support):
    assert format_ratio(log10(times)) == shown
    assert VerbalScale().support(log10(times)) == support


def test_the_statement_weighs_findings_in_either_direction():
    assert statement(ratio(25), "W1", VerbalScale(), "Q1") == (
        "The findings are about 25 times more probable if W1 wrote Q1 than if another person "
        "wrote it, imitating W1."
    )
    against = statement(ratio(1 / 40), "W1", VerbalScale(), "Q1")
    assert against.startswith(
        "The findings are at least 40 times more probable if another person wrote Q1, imitating "
        "W1, than if W1 wrote it. A writer who disguises"
    )
    assert "cannot tell the two apart" in against
    assert "about equally probable" in statement(ratio(1), None, VerbalScale())


@pytest.mark.parametrize(
    ("times", "shown"), [(40, "at least 40"), (1 / 40, "at most 1/40"), (39, "39"), (0.2, "1/5")]
)
def test_a_ratio_at_its_bound_is_only_a_limit(times, shown):
    assert ratio_text(ratio(times)) == shown


@pytest.mark.parametrize(
    ("outcome", "given", "searched", "title"),
    [
        ("candidate", ratio(5), False, "Weak support for the same writer"),
        ("candidate", ratio(1.2), True, "Support for neither proposition"),
        (
            "possible_simulation",
            ratio(0.03),
            False,
            "Moderate support for a simulation or a disguise",
        ),
        ("none", ratio(0.03, "unrelated"), False, "Moderate support for a different writer"),
        ("none", ratio(25, "unrelated"), True, "No candidate"),
        ("none", ratio(0.03), False, "No comparable likeness, so no finding"),
    ],
)
def test_a_finding_is_named_by_its_ratio(outcome, given, searched, title):
    comparison = Comparison(outcome=outcome, reason="", ratios=(given,))
    assert finding_title(comparison, VerbalScale(), searched=searched) == title


def test_a_signatures_ratio_against_a_stranger_supports_no_writer():
    said = chance_statement(ratio(40, "unrelated"), VerbalScale())
    assert "unlikely to be chance" in said and "support" not in said


def test_shares_read_off_a_curve_are_never_counts_nor_finer_than_a_trial():
    curve = roc_curve(
        range(50, 150), range(-140, 60), alternative="simulation", source="", writers=9
    )
    assert standing_in_tests(curve, 140) == (
        "In tests where the truth was known, over 99.5% of the simulations and about 90% of the "
        "genuine samples scored lower."
    )
    assert "over 99% of the genuine samples and about 30% of the simulations scored higher" in (
        standing_in_tests(curve, 0)
    )


def test_propositions_keep_a_name_as_written():
    assert propositions("unrelated", "de W") == (
        "de W wrote the questioned item.",
        "Another person wrote it, in their own way.",
    )
    assert propositions("unrelated", "a")[1].startswith("Another")
    assert propositions("unrelated", None)[0] == "One person wrote both items."


def test_a_ratio_at_its_bound_says_so():
    assert bounds_statement(ratio(5)) == "Ratios are held between 1/40 and 40 by the 40 writers."
    assert "at its bound" in bounds_statement(ratio(40))


def test_a_laboratorys_scale_is_stored_and_applied():
    scale = VerbalScale((Band(5, "limited"), Band(500, "strong")))
    stored = msgspec.json.decode(msgspec.json.encode(scale), type=VerbalScale)
    assert [stored.support(value) for value in (0.5, 2, 3)] == [None, "limited", "strong"]


@pytest.mark.parametrize(
    "bands", [(), (Band(1, "a"),), (Band(9, "a"), Band(3, "b")), (Band(2, " "),)]
)
def test_a_senseless_scale_is_refused(bands):
    with pytest.raises(InputError):
        VerbalScale(bands)
