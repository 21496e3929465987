from dataclasses import replace

import numpy as np
import pytest

from core.demo.writers import SyntheticWriter
from core.evaluation.leaks import leak_checks
from core.ink.details import Details, Writing
from core.ink.gallery import Gallery

SAMPLE = replace(SyntheticWriter(1).signature(), clock_start=None)


def verdicts(details=lambda writer, n: {}, sample=lambda writer, n: {}):
    """Of twenty writers with six samples each."""
    places = [(writer, n) for writer in range(20) for n in range(6)]
    writings = [Writing(replace(SAMPLE, **sample(*at)), Details(**details(*at))) for at in places]
    gallery = Gallery.of(writings, [f"w{writer}" for writer, _ in places])
    return {check.subject: check.verdict for check in leak_checks(gallery)}


def test_a_gallery_that_states_nothing_has_one_session():
    assert verdicts() == {"session": "leak", "capture time": "unknown", "device": "clear"}


def test_shared_days_and_devices_are_clear():
    def details(writer, n):
        return {"session": str(n % 2), "date": f"2024-03-0{1 + n % 2}", "device": f"pad {n % 3}"}

    assert set(verdicts(details).values()) == {"clear"}


@pytest.mark.parametrize(("devices", "verdict"), [(20, "leak"), (4, "caution"), (1, "clear")])
def test_devices_that_go_with_the_writers(devices, verdict):
    assert verdicts(lambda writer, n: {"device": f"pad {writer % devices}"})["device"] == verdict


def test_an_unnamed_device_shows_in_its_format():
    assert verdicts(sample=lambda writer, n: {"format": f"format {writer}"})["device"] == "leak"


def test_writers_who_came_one_after_another_are_given_away_by_date_or_clock():
    assert (
        verdicts(lambda writer, n: {"date": f"2024-03-{writer + 1:02}"})["capture time"] == "leak"
    )
    in_turn = verdicts(sample=lambda writer, n: {"clock_start": 900.0 * writer + 20 * n})
    assert in_turn["capture time"] == "leak"
    random = np.random.default_rng(0)
    shuffled = verdicts(sample=lambda *_: {"clock_start": 86_400 * random.random()})
    assert shuffled["capture time"] == "clear"


def test_a_clock_that_starts_with_the_recording_is_no_clock():
    assert verdicts(sample=lambda _, n: {"clock_start": 0.4 * n})["capture time"] == "unknown"
