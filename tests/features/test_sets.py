"""What holds for every set of features."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.demo.writers import SyntheticWriter
from core.features.reference import reference
from core.features.sets import FEATURE_SETS
from core.formats.read import read_samples
from core.ink.sample import OPTIONAL_CHANNELS
from tests.corpora import corpus
from tests.features.shapes import drawn

SIGNATURE = SyntheticWriter(3).signature()
every_set = pytest.mark.parametrize("features", FEATURE_SETS.values(), ids=list(FEATURE_SETS))


def missing(features, sample):
    values = features.measure(sample)
    return {name for name, value in zip(features.names, values, strict=True) if np.isnan(value)}


@every_set
def test_all_are_finite_on_real_signatures_and_ignore_the_files_clock(features, shared):
    for name in ("U1S1.TXT", "U17S12.TXT", "U40S33.TXT"):
        count, *rows = (corpus("svc2004-task2") / name).read_text().splitlines()
        later = [
            f"{x} {y} {int(time) + 987_654_321} {' '.join(rest)}"
            for x, y, time, *rest in map(str.split, rows)
        ]
        first, second = (
            features.measure(read_samples("\n".join([count, *lines]).encode(), name)[0])
            for lines in (rows, later)
        )
        assert np.isfinite(first).all()
        np.testing.assert_allclose(second, first, rtol=1e-6)


@every_set
def test_neither_the_clock_nor_the_place_on_the_pad_matters(features):
    moved = replace(SIGNATURE, x=SIGNATURE.x + 512, y=SIGNATURE.y - 64, time=SIGNATURE.time + 4096)
    np.testing.assert_allclose(features.measure(moved), features.measure(SIGNATURE), rtol=1e-6)


@every_set
def test_movement_in_the_air_is_not_measured(features):
    assert not SIGNATURE.contact.all()
    wild = replace(SIGNATURE, x=np.where(SIGNATURE.contact, SIGNATURE.x, 9999.0))
    np.testing.assert_array_equal(features.measure(wild), features.measure(SIGNATURE))


@every_set
@pytest.mark.parametrize("channel", OPTIONAL_CHANNELS)
def test_a_missing_channel_leaves_exactly_its_features_missing(features, channel):
    expected = {f.name for f in features.features if channel in f.channels}
    assert missing(features, replace(SIGNATURE, **{channel: None})) == expected


@every_set
def test_exactly_the_features_that_pauses_change_go_missing_without_them(features):
    hesitant = replace(SIGNATURE, time=SIGNATURE.time + 8.0 * SIGNATURE.stroke)
    same = np.isclose(features.measure(hesitant), features.measure(SIGNATURE))
    unmeasured = missing(features, replace(SIGNATURE, pauses_measured=False))
    assert unmeasured == {f.name for f in features.features if f.needs_pauses}
    assert unmeasured >= set(np.array(features.names)[~same])


@every_set
def test_only_features_marked_so_depend_on_the_length_unit(features):
    larger = replace(SIGNATURE, x=SIGNATURE.x * 32, y=SIGNATURE.y * 32)
    same = np.isclose(features.measure(larger), features.measure(SIGNATURE))
    assert list(~same) == [f.depends_on_unit for f in features.features]


@every_set
@given(
    st.lists(
        st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=4),
        min_size=1,
        max_size=3,
    )
)
def test_dots_and_degenerate_strokes_give_a_number_or_nothing(features, strokes):
    count = sum(map(len, strokes))
    level = [1] * count
    sample = drawn(*strokes, pressure=level, azimuth=level, altitude=level)
    assert not np.isinf(features.measure(replace(sample, time=np.arange(count) / 50))).any()


def test_the_feature_reference_is_current():
    page = Path(__file__).parents[2] / "docs" / "features.md"
    assert page.read_text(encoding="utf-8") == reference()
