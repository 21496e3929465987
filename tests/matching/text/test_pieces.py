from dataclasses import replace

import numpy as np
import pytest

from core.ink.sample import Sample
from core.matching.text.frames import COSINE, LIFT, SINE, SPEED
from core.matching.text.parameters import PIECE_INK
from core.matching.text.pieces import cut, excerpt, thinned
from core.matching.text.streams import STREAMS, TIMING


def uprights(count, gap=1.0):
    """Strokes 10 high, of 11 points and 0.1 s each, with pauses of 0.3 s."""
    stroke = np.repeat(np.arange(count), 11)
    y = np.tile(np.arange(11.0), count)
    return Sample(x=stroke * gap, y=y, stroke=stroke, contact=y >= 0, time=0.4 * stroke + 0.01 * y)


def test_ink_is_counted_in_stroke_heights_whatever_the_size():
    sample = uprights(8)
    larger = replace(sample, x=7 * sample.x, y=7 * sample.y)
    assert [cut(s)[0].ink for s in (sample, larger)] == pytest.approx([8 / 0.8, 8 / 0.8])


def test_a_dotted_line_does_not_set_the_scale():
    sample = uprights(50)
    dotted = replace(sample, y=np.where(sample.stroke < 8, 1, 0.01) * sample.y)
    assert cut(dotted)[0].dy[0] == pytest.approx(1 / (0.8 * 10), rel=0.06)


def test_one_huge_stroke_does_not_set_the_scale():
    sample = uprights(20)
    crossed_out = replace(sample, y=np.where(sample.stroke == 19, 20, 1) * sample.y)
    assert cut(crossed_out)[0].dy[0] == pytest.approx(1 / (0.8 * 10))


def test_a_page_is_cut_into_equal_pieces_that_cover_it():
    sample = uprights(round(3 * PIECE_INK * 0.8))
    pieces = cut(sample)
    assert [piece.ink for piece in pieces] == pytest.approx([PIECE_INK] * 3, rel=0.02)
    assert np.concatenate([piece.points for piece in pieces]).tolist() == list(range(len(sample)))


def test_dots_have_no_pieces_but_a_dash_has():
    dots = replace(uprights(3), y=np.zeros(33))
    assert cut(dots) == []
    (dash,) = cut(replace(dots, x=np.arange(33.0)))
    assert np.isfinite(dash.lengths).all()


def test_where_the_next_line_starts_does_not_matter():
    sample = uprights(10)
    second = sample.stroke >= 5
    near, far = (
        cut(replace(sample, x=sample.x - back * second, y=sample.y - 30 * second))[0]
        for back in (100, 900)
    )
    assert near.dx == pytest.approx(far.dx)


def test_an_excerpt_holds_the_ink_asked_for():
    assert cut(excerpt(uprights(40), 10))[0].ink == pytest.approx(10, abs=0.5)


def test_thinning_keeps_every_second_point():
    assert thinned(uprights(2)).time == pytest.approx(uprights(2).time[::2])


def test_frames_give_the_direction_and_speed_of_a_straight_stroke():
    stream = replace(TIMING, channels=(COSINE, SINE, SPEED, LIFT))
    frames, steps = stream.frames_at(cut(uprights(2))[0], 0.01, (0,))
    assert frames[5] == pytest.approx([0, 1, np.log(1 / 8 + 0.01), 0], abs=1e-3)
    assert (len(frames), frames[:, 3].sum()) == (50, 30)
    assert set(steps[frames[:, 3] == 1]) == {10}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "form detail movement timing impulse"),
        ({"pauses_measured": False}, "form detail movement impulse"),
        ({"time": None}, "form detail spacing"),
        ({"pressure": np.ones(22)}, "form detail movement timing impulse"),
        ({"pressure": np.arange(22.0)}, "form detail movement timing pressure impulse"),
    ],
)
def test_a_sample_has_the_streams_that_its_channels_allow(changes, expected):
    (piece,) = cut(replace(uprights(2), **changes))
    assert [stream.name for stream in STREAMS if stream.suits(piece)] == expected.split()
