import re
from dataclasses import replace

import numpy as np

from core.casework import cases, gallery
from core.casework.cases import examination, items
from core.casework.gallery.enrolment import enrol
from core.casework.workspace import Workspace
from core.demo.writers import SyntheticWriter
from core.evidence.ranges import item_ranges
from core.evidence.suitability import suitability
from core.formats.read import read_samples
from core.formats.source import Source
from core.ink.details import Details, Writing


def zigzag(teeth, step_ms):
    """One stroke to the right, which goes up and down `teeth` times in ten points each."""
    rows = (f"{n},{abs(n % 10 - 5)},{n * step_ms}" for n in range(10 * teeth + 1))
    (sample,) = read_samples("\n".join(["x,y,time_ms", *rows]).encode(), "zigzag.csv")
    return sample


def test_a_simple_coarse_finger_signature_has_each_limit_stated():
    found = suitability(Writing(zigzag(3, 50), Details(instrument="finger")), "signature")
    assert found.amount == "1 stroke, 1.5 s in contact"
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


def test_an_explanation_cites_neither(tmp_path):
    def poor(number):
        sample = SyntheticWriter(1).signature(number).ink()
        rows = zip(
            sample.stroke,
            sample.x,
            sample.y,
            sample.time,
            sample.pressure.clip(max=300 + 30 * (number == 9)),
            strict=True,
        )
        lines = [",".join(f"{value:.3f}" for value in row) for row in rows][::4]
        data = "\n".join(["stroke,x,y,time_s,pressure", *lines]).encode()
        return Source(f"{number}.csv", lambda: data, "A", "signature")

    workspace = Workspace.at(tmp_path)
    enrol(workspace, [poor(number) for number in range(5)])
    item = items.add_item(workspace, cases.start_case(workspace).id, [poor(9)])
    result = examination.examine(
        workspace, item.id, writer=gallery.writer_named(workspace, "A").code
    )
    said = " ".join(examination.explanation(workspace, result).points)
    assert "the known signatures" in said
    assert not re.search(r"levels|tremor|jerk|acceleration is", said)
