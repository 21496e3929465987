from dataclasses import replace

import pytest

from core.demo.writers import SyntheticWriter
from core.ink.details import Details, Writing
from core.matching.devices import Device, judge_devices
from tests.evidence.signature.alterations import as_on_a_web_pad

SAMPLE = SyntheticWriter(1).signature()


def judge(sample, names=("", ""), stated=None, known=SAMPLE):
    a, b = (
        Device.of(Writing(s, Details(device=n)))
        for s, n in zip((sample, known), names, strict=True)
    )
    return judge_devices([a], [b], stated)


@pytest.mark.parametrize(
    ("sample", "reason"),
    [
        (SyntheticWriter(2).signature(), ""),
        (replace(SAMPLE, format="another"), "the file formats differ"),
        (replace(SAMPLE, pressure=None), "they record different channels"),
        (replace(SAMPLE, time=SAMPLE.time / 2), "they record 100 and 200 points a second"),
    ],
)
def test_unnamed_devices_are_judged_by_format_channels_and_rate(sample, reason):
    assert (judge(sample).same, judge(sample).reason) == (not reason, reason)


def test_a_pad_that_records_by_distance_is_one_device_at_any_pace():
    sparse, dense = (as_on_a_web_pad(SAMPLE, interval=0, distance=d) for d in (5, 2))
    assert judge(sparse, known=dense).same


def test_names_outrank_appearances_and_the_examiner_outranks_both():
    assert judge(replace(SAMPLE, format="another"), ("Pad A", "pad a ")).same
    assert not judge(SAMPLE, ("Pad A", "Pad B")).same
    assert judge(SAMPLE, ("Pad A", "Pad B"), stated=True).same
