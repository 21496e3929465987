import json

import numpy as np
import pytest

from core.formats.read import read_samples
from tests.formats import files
from tests.formats.files import assert_same_points, looped_rows, pointer_events, read

ROWS = looped_rows()
EVENTS = pointer_events(ROWS)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(EVENTS),
        "\n".join(map(json.dumps, EVENTS)),
        json.dumps({name: [event[name] for event in EVENTS] for name in EVENTS[0]}),
        json.dumps([{k: v for k, v in event.items() if k != "buttons"} for event in EVENTS]),
        json.dumps({"form": {"signature": json.loads(files.as_signature_pad(ROWS))}}),
        json.dumps(files.as_signature_pad(ROWS).decode()),
        '{"strokes": ' + files.as_signature_pad(ROWS).decode().replace('"time"', '"t"') + "}",
    ],
    ids=["list", "lines", "columns", "no buttons", "wrapped", "encoded twice", "ML Kit"],
)
def test_json_reads_alike_in_any_layout(text):
    assert_same_points(read(text), read(files.as_pointer_log(ROWS)))


@pytest.mark.parametrize("device", ["touch", "pen"])
def test_a_resting_palm_is_left_out(device):
    events = [event | {"pointerType": device} for event in EVENTS[:25]]
    palm = EVENTS[1] | {"pointerId": 99, "x": 500, "y": 500}
    sample = read(json.dumps([palm, *events[:10], palm, *events[10:], palm]))
    assert_same_points(sample, read(json.dumps(events)))


def test_hover_and_the_eraser_are_not_ink():
    events = [e | {"buttons": b} for e, b in zip(EVENTS, [0, 1, 1, 32, 32, 3], strict=False)]
    assert read(json.dumps(events)).contact.tolist() == [False, True, True, False, False, True]
    strokes = json.loads(files.as_signature_pad(ROWS))
    strokes[1]["compositeOperation"] = "destination-out"
    assert read(json.dumps(strokes)).stroke_count == 2


def test_a_stroke_without_time_leaves_the_sample_untimed():
    strokes = json.loads(files.as_signature_pad(ROWS))
    for point in strokes[1]["points"]:
        del point["time"]
    sample = read(json.dumps(strokes))
    assert (sample.time, len(sample)) == (None, 75)


def test_each_line_of_quick_draw_is_a_sample():
    line = json.dumps({"word": "cat", "drawing": [[[1, 2], [3, 4], [0, 16]], [[5], [6], [300]]]})
    first, _ = read_samples(f"{line}\n{line}\n".encode(), "cats")
    np.testing.assert_allclose(
        [first.x, first.y, first.time], [[1, 2, 5], [-3, -4, -6], [0, 0.016, 0.3]]
    )
