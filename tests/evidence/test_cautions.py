from dataclasses import replace

import pytest

from core.demo.writers import SyntheticWriter
from core.evidence.cautions import shared_cautions
from core.ink.details import Details, Writing
from core.matching.devices import DeviceJudgement
from tests.evidence.signature.alterations import scaled, turned

KNOWN, QUESTIONED = (SyntheticWriter(1).signature(n) for n in range(2))


def raised(sample=QUESTIONED, date="", known=None, wanted=1):
    questioned = [Writing(sample, Details(date=date))]
    found = shared_cautions(
        questioned,
        [Writing(KNOWN, known or Details())],
        DeviceJudgement(True),
        references_wanted=wanted,
    )
    return [caution.code for caution in found]


@pytest.mark.parametrize(
    ("circumstances", "expected"),
    [
        ({}, []),
        ({"sample": KNOWN}, ["copy"]),
        ({"sample": turned(scaled(KNOWN, 2.5), 10)}, ["copy"]),
        ({"sample": replace(QUESTIONED, pressure=None)}, ["different_channels"]),
        ({"wanted": 2}, ["few_references"]),
        ({"date": "2024-05-01", "known": Details(date="2023-01-01")}, []),
        ({"date": "2024-05-01", "known": Details(date="2019-01-01")}, ["years_apart"]),
        ({"known": Details(origin="request")}, ["request_only"]),
    ],
)
def test_each_caution_appears_for_its_cause_alone(circumstances, expected):
    assert raised(**circumstances) == expected
