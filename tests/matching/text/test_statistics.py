import numpy as np
import pytest
from scipy.stats import t as student
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from core.features.measurements import NAMES
from core.matching.text import traits
from core.matching.text.discriminant import Discriminant
from core.matching.text.terms import TERMS
from core.matching.text.vocabulary import Vocabulary
from core.matching.text.yardstick import Yardstick


@pytest.fixture(scope="module")
def frames():
    return np.random.default_rng(0).standard_normal((4000, 6)).astype(np.float32)


@pytest.fixture(scope="module")
def vocabulary(frames):
    return Vocabulary.fit(frames, 4)


def test_a_vector_has_length_one_and_ignores_the_amount_of_writing(vocabulary, frames):
    vector = vocabulary.vector(frames[:200])
    assert np.linalg.norm(vector) == pytest.approx(1, abs=1e-5)
    assert vocabulary.vector(np.tile(frames[:200], (3, 1))) == pytest.approx(vector, abs=1e-4)


def test_sections_add_up_to_the_vector(vocabulary, frames):
    rows = vocabulary.vector_by_section(frames[:200], np.arange(200) // 70)
    assert len(rows) == 3
    assert rows.sum(axis=0) == pytest.approx(vocabulary.vector(frames[:200]), abs=1e-4)


def test_frames_that_depart_alike_give_like_vectors(vocabulary, frames):
    first, second = (vocabulary.vector(part + 0.5) for part in (frames[:500], frames[500:1000]))
    assert first @ second > 0.5 > first @ vocabulary.vector(frames[500:1000] - 0.5)


@pytest.mark.parametrize("samples", [30, 400], ids=["fewer than features", "more"])
def test_the_first_axis_is_that_of_shrunk_discriminant_analysis(samples):
    random = np.random.default_rng(1)
    writers = np.arange(samples) % 2
    spreads = random.uniform(0.5, 1.5, 50)
    vectors = (random.standard_normal((samples, 50)) + writers[:, None]) * spreads
    # Adding the mean variance to the diagonal is, but for scale, shrinking halfway towards it.
    expected = LinearDiscriminantAnalysis("lsqr", 0.5).fit(vectors, writers).coef_[0]
    axis = Discriminant.fit(vectors.astype(np.float32), writers, 5).axes[:, 0]
    cosine = axis @ expected / np.linalg.norm(axis) / np.linalg.norm(expected)
    assert abs(cosine) == pytest.approx(1, abs=1e-3)


def test_a_measurement_counts_by_students_density_and_pen_direction_wraps():
    questioned, known = np.full((1, len(NAMES)), 355.0), np.full((1, len(NAMES)), 5.0)
    found = traits.likeness(questioned, known, np.full(len(NAMES), 10.0))[0]
    for name, spreads_apart in (("azimuth", 1), ("slant", 35)):
        expected = student.logpdf(spreads_apart, 4) - student.logpdf(0, 4)
        assert found[NAMES.index(name)] == pytest.approx(expected)


def test_strangers_score_alike_however_few_terms_they_have():
    random = np.random.default_rng(2)
    terms = np.full((4000, TERMS), np.nan)
    terms[:, :4] = 0.3 + random.standard_normal((4000, 4)) + random.standard_normal((4000, 1))
    terms[::2, 2:4] = np.nan
    scores = Yardstick.of(terms).scores(terms)
    for half in (scores[::2], scores[1::2]):
        assert (half.mean(), half.std()) == pytest.approx((0, 1), abs=0.06)


def test_the_author_does_not_raise_the_standard():
    terms = np.full((30, TERMS), np.nan)
    terms[:, 0] = np.random.default_rng(3).standard_normal(30)
    terms[0, 0] = 50
    others = terms[1:, 0]
    expected = (50 - others.mean()) / others.std(ddof=1)
    assert Yardstick.of(terms).scores(terms)[0] == pytest.approx(expected, rel=1e-3)


def test_a_term_that_few_writers_have_is_left_out():
    terms = np.full((40, TERMS), np.nan)
    terms[:, 0], terms[:3, 1] = np.arange(40), 1.0
    assert np.flatnonzero(Yardstick.of(terms).used).tolist() == [0]
