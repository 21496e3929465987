import csv
import io

import numpy as np
import pytest

from core.report.spreadsheet import csv_bytes


def cells(*row):
    text = csv_bytes(["h"] * len(row), [row]).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), quoting=csv.QUOTE_NONNUMERIC))[1]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝1"])
def test_what_a_spreadsheet_would_run_stays_text(text):
    assert cells(text) == [f"'{text}"]


def test_numbers_stay_numbers_and_missing_values_stay_empty():
    assert cells(-1.5, np.float32(-2), np.int64(-3), None, np.nan) == [-1.5, -2, -3, "", ""]


def test_ordinary_text_is_unchanged_and_excel_is_told_its_encoding():
    assert cells('山田, "T"\nx', "a;=1", "007") == ['山田, "T"\nx', "a;=1", "007"]
    assert csv_bytes(["h"], []).startswith(b"\xef\xbb\xbf")
