from dataclasses import replace

import numpy as np

from core.demo.writers import SyntheticWriter
from core.evidence.ranges import item_ranges
from core.evidence.suitability import suitability
from core.formats.read import read_samples
from core.ink.details import Details, Writing


def zigzag(teeth, step_ms):
    """One stroke to the right, which goes up and down `teeth` times in ten points each."""
    rows = (f"{n},{abs(n % 10 - 5)},{n * step_ms}" for n in range(10 * teeth + 1))
    (sample,) = read_samples("\n".join(["x,y,time_ms", *rows]).encode(), "zigzag.csv")
    return sample


def test_a_simple_coarse_finger_signature_has_each_limit_stated():
    found = suitability(Writing(zigzag(3, 50), Details(instrument="finger")), "signature")
    assert found.amount == "1 stroke, 1.5 s of writing"
    assert found.complexity == "5 turning points (low)"
    assert (found.sampling, found.instrument) == ("20 points a second, no pressure", "Finger")
    said = " ".join(found.concerns)
    assert all(words in said for words in ("blurred", "easy to imitate", "with a finger"))


def test_a_full_signature_has_none():
    found = suitability(Writing(zigzag(20, 10)), "signature")
    assert (found.complexity, found.concerns) == ("39 turning points", ())


def test_a_saturated_sensor_and_a_low_rate_give_no_pressure_or_tremor():
    writer = SyntheticWriter(1)
    known = {n: Writing(writer.signature(n)) for n in range(3)}

    def measured(sample):
        ranges = item_ranges([Writing(sample)], "signature", known, same_device=True)
        return {found.measurement.name for found in ranges}

    sound = writer.signature(9)
    ceiling = np.median(sound.pressure[sound.contact])
    saturated = replace(sound, pressure=np.minimum(sound.pressure, ceiling))
    coarse = sound.subset(np.arange(len(sound)) % 5 == 0)
    assert {"tremor", "mean_pressure"} <= measured(sound)
    assert {"tremor", "mean_pressure"} & measured(saturated) == {"tremor"}
    assert {"tremor", "mean_pressure"} & measured(coarse) == {"mean_pressure"}
