import numpy as np
import pytest

from core.charts.panel import Panel
from dashboard.components.viewer.snapshot import sheet_as_viewed
from tests.charts.test_sheet import written


def test_an_exported_overlay_lies_where_it_was_moved_and_says_what_was_changed():
    panels = [Panel("Q1", written([10, 20], [5, 5])), Panel("K1", written([100, 104], [7, 7]))]
    view = {"colourBy": "ink", "overlay": [2, np.pi / 2, 3, -1], "profiles": []}
    sheet = sheet_as_viewed(panels, None, view)
    over = sheet.panels[0].over.sample
    assert np.column_stack((over.x, over.y)) == pytest.approx(np.array([[13, 4], [13, 12]]))
    assert "turned by 90.0° and drawn at 200% of its size" in sheet.note
