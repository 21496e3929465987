"""Compare shows the writing as it was compared."""

import base64
import json
import re
from dataclasses import replace

import numpy as np
import pytest

from core.casework import cases
from core.casework.cases import examination, items
from core.demo.writers import SyntheticWriter
from core.formats.options import ReadOptions
from core.records import Exclusion, Pin
from dashboard.figures.ink import thumbnail
from tests.casework.material import questioned_item, source
from tests.dashboard.app import open_page, shown_text
from tests.dashboard.test_compare import compared, tab


def floats(packed):
    return np.frombuffer(base64.b64decode(packed), "<f4")


def test_marks_are_stated_and_strokes_keep_their_numbers(workspace, codes, viewed):
    item = questioned_item(workspace)
    (whole,) = items.whole_samples(workspace, item)
    marks = {"excluded_strokes": (Exclusion(0, "A smudge"),), "pins": (Pin(5, "Blunt start"),)}
    part = replace(item.parts[0], selected=((0, 3 * len(whole) // 4),), **marks)
    items.amend_item(workspace, item, items.with_part(item, 0, part))
    app = compared(examination.examine(workspace, item.id, writer=codes[1]))
    for words in ("Only a selection", "Stroke 1 excluded: A smudge", "Note 1: Blunt start"):
        assert words in shown_text(app)
    questioned, known = viewed["tracks"]
    assert floats(questioned["stroke"]).tolist() == whole.stroke.tolist()
    assert not floats(questioned["used"])[~items.kept(whole, part)].any()
    assert 0.3 < floats(known["used"]).mean() < 0.9
    assert floats(known["used"])[floats(viewed["pairs"][1]).astype(int)].all()
    assert "K2 · s1-1.csv" in app.selectbox[0].options


def test_a_mirror_image_is_shown_and_measured_as_it_was_compared(workspace, codes, viewed):
    def weighed(y_axis):
        read = replace(source(1, 9, ""), options=ReadOptions(y_axis=y_axis))
        item = items.add_item(workspace, cases.start_case(workspace).id, [read])
        result = examination.examine(workspace, item.id, writer=codes[1])
        (chart,) = tab(compared(result), "Measurements").get("plotly_chart")
        rows = json.loads(chart.proto.spec)["layout"]["yaxis"]["ticktext"]
        return result.comparison.is_mirrored(0), rows, floats(viewed["tracks"][0]["y"])

    one, other = weighed("up"), weighed("down")
    assert one[0] != other[0]
    assert one[1] == other[1]
    assert one[2] == pytest.approx(other[2], abs=1e-4)


def test_the_compare_button_shows_the_answer_to_its_own_question(workspace, codes):
    item = questioned_item(workspace)
    examination.examine(workspace, item.id, writer=codes[2])
    for _ in range(2):
        app = open_page("examine", case=item.case).button(key="compare").click().run()
        assert app.subheader[0].value == "Most like Writer 1"
        examination.examine(workspace, item.id, writer=codes[3])
    results = examination.examinations_of(workspace, item.case)
    assert [result.mode for result in results] == ["claim", "search", "claim"]


def test_a_thumbnail_of_a_long_line_shows_its_first_words_legibly():
    line = SyntheticWriter(1).text("the quick brown fox jumps over the lazy dog again and again")
    svg = base64.b64decode(thumbnail(line, width=130, height=44).partition(",")[2]).decode()
    assert np.ptp(np.array(re.findall(r"L[\d.]+ ([\d.]+)", svg), float)) > 12
