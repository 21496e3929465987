from dataclasses import replace

import pytest

from core.demo.writers import SyntheticWriter
from core.evidence.checks import SHARED_CHECKS
from core.evidence.method import Material
from core.ink.details import Details, Writing
from core.matching.devices import DeviceJudgement
from tests.evidence.signature.alterations import scaled, turned

KNOWN, QUESTIONED = (SyntheticWriter(1).signature(n) for n in range(2))


def raised(sample=QUESTIONED, date="", known=None):
    material = Material(
        questioned=[Writing(sample, Details(date=date))],
        used={1: Writing(KNOWN, known or Details())},
        unused={},
        held_out=(),
        devices=DeviceJudgement(True),
        adjustments=(),
    )
    return [caution.code for check in SHARED_CHECKS if (caution := check(material))]


@pytest.mark.parametrize(
    ("circumstances", "expected"),
    [
        ({}, []),
        ({"sample": KNOWN}, ["copy"]),
        ({"sample": turned(scaled(KNOWN, 2.5), 10)}, ["copy"]),
        ({"sample": replace(QUESTIONED, pressure=None)}, ["different_channels"]),
        ({"date": "2024-05-01", "known": Details(date="2023-01-01")}, []),
        ({"date": "2024-05-01", "known": Details(date="2019-01-01")}, ["years_apart"]),
        ({"known": Details(origin="request")}, ["request_only"]),
    ],
)
def test_each_caution_appears_for_its_cause_alone(circumstances, expected):
    assert raised(**circumstances) == expected
