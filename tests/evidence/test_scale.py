from math import log10

import msgspec
import pytest

from core.errors import InputError
from core.evidence.scale import (
    Band,
    VerbalScale,
    bounds_statement,
    format_ratio,
    propositions,
    statement,
)
from core.results import Ratio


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
    assert statement(ratio(25), "candidate", "W1", VerbalScale()) == (
        "The findings are about 25 times as likely if W1 wrote the questioned item as if another "
        "person wrote it, imitating W1: moderate support for the same writer. "
        "This assumes undisguised writing."
    )
    against = statement(ratio(0.2), "possible_simulation", "W1", VerbalScale())
    assert "5 times as likely if another person wrote it, imitating W1, as if W1" in against
    assert "weak support for a simulation" in against


def test_no_verbal_support_beside_none():
    assert "support" not in statement(ratio(25, "unrelated"), "none", "W1", VerbalScale())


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
