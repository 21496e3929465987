import string

import numpy as np
import pytest

from core.demo.collection import known_writing, questioned_writing
from core.demo.writers import SyntheticWriter
from core.errors import InputError
from core.ink.kinematics import Kinematics


def outline(sample):
    """The ink at 60 even steps along its length, centred and scaled."""
    ink = sample.ink()
    z = ink.x + 1j * ink.y
    along = np.concatenate(([0], np.cumsum(abs(np.diff(z)))))
    z = np.interp(np.linspace(0, along[-1], 60), along, z)
    return (z - z.mean()) / z.std()


def test_a_sample_depends_on_its_arguments_alone():
    used = SyntheticWriter(3)
    used.text("other words"), used.signature(5, session=2)
    fresh = SyntheticWriter(3)
    assert used.signature(1).sha256 == fresh.signature(1).sha256
    assert used.text("words").sha256 == fresh.text("words").sha256
    assert fresh.signature(1).sha256 != fresh.signature(2).sha256


@pytest.mark.parametrize("seed", range(0, 10_000, 500))
def test_samples_are_what_a_tablet_would_record(seed):
    writer = SyntheticWriter(seed)
    for sample in writer.signature(), writer.simulation(), writer.text(), writer.text("i"):
        assert all(np.isfinite(values).all() for values in sample.points().values())
        assert sample.contact[0] and sample.contact[-1] and sample.time[0] == 0
        assert np.array_equal(sample.pressure > 0, sample.contact)
        assert len(sample.stroke_bounds()[0]) == sample.stroke_count
        assert 10 < np.nanmean(Kinematics(sample).speed) < 250


def test_a_simulation_copies_the_form_but_is_slower():
    for seed in range(10):
        writer = SyntheticWriter(seed)
        genuine, copy, other = writer.signature(), writer.simulation(), SyntheticWriter(seed + 50)
        assert copy.time[-1] > genuine.time[-1]
        likeness = abs(outline(copy) - outline(genuine)).mean()
        assert likeness < abs(outline(other.signature()) - outline(genuine)).mean()


def test_every_printable_ascii_character_can_be_written():
    text = string.ascii_letters + string.digits + string.punctuation
    assert SyntheticWriter(1).text(text).stroke_count > 60


@pytest.mark.parametrize("words", ["字", "  "])
def test_what_cannot_be_written_is_refused(words):
    with pytest.raises(InputError, match="cannot write"):
        SyntheticWriter(1).text(words)


def test_no_questioned_sample_is_among_the_known():
    known = [entry.sample.sha256 for entry in known_writing(writers=9)]
    assert len(set(known)) == len(known)
    assert not set(known) & {entry.sample.sha256 for entry in questioned_writing()}
