import numpy as np
import pytest
from scipy.stats import t as student

from core.features.measurements import NAMES
from core.matching.text import traits
from core.matching.text.amounts import in_words
from core.matching.text.normalisation import TNorm
from core.matching.text.parameters import FOLDS, SHIPPED_SAMPLES
from core.matching.text.quantisation import add_quantised, quantised
from core.matching.text.shipped import shipped
from core.matching.text.streams import DETAIL
from core.matching.text.terms import TERMS
from core.matching.text.training import fit_mixture
from core.matching.text.whitening import Whitening


@pytest.fixture(scope="module")
def frames():
    return np.random.default_rng(0).standard_normal((4000, 6))


@pytest.fixture(scope="module")
def mixture(frames):
    return fit_mixture(frames, 16, 4)


def test_fitting_a_mixture_twice_gives_the_same(mixture, frames):
    np.testing.assert_equal(vars(fit_mixture(frames, 16, 4)), vars(mixture))


def test_a_vector_has_length_one_and_ignores_the_amount_of_writing(mixture, frames):
    vector = mixture.vector(frames[:200])
    assert np.linalg.norm(vector) == pytest.approx(1, abs=1e-5)
    assert mixture.vector(np.tile(frames[:200], (3, 1))) == pytest.approx(vector, abs=1e-4)


def test_sections_add_up_to_the_vector(mixture, frames):
    rows = mixture.vector_by_section(frames[:200], np.arange(200) // 70)
    assert len(rows) == 3
    assert rows.sum(axis=0) == pytest.approx(mixture.vector(frames[:200]), abs=1e-4)


def test_frames_that_depart_alike_give_like_vectors(mixture, frames):
    first, second = (mixture.vector(part + 0.5) for part in (frames[:500], frames[500:1000]))
    assert first @ second > 0.5 > first @ mixture.vector(frames[500:1000] - 0.5)


@pytest.fixture(scope="module")
def vectors():
    """Sixteen writers with four samples each."""
    random = np.random.default_rng(1)
    found = random.standard_normal((16, 1, DETAIL.width)) + random.standard_normal(
        (16, 4, DETAIL.width)
    )
    return (found / 50).reshape(64, -1).astype(np.float32)


def whitening_of(vectors):
    return Whitening.fit(DETAIL, vectors, np.arange(64) // 4, np.arange(16) % FOLDS)


def test_whitened_products_are_those_of_the_shrunk_covariance_of_the_other_folds(vectors):
    residuals = vectors - np.repeat(vectors.reshape(16, 4, -1).mean(axis=1), 4, axis=0)
    variance, kept = (residuals**2).sum() / 48, residuals[np.arange(64) // 4 % FOLDS != 0]
    prior = shipped(DETAIL).variation.astype(float)
    scatter = kept.T @ kept / variance + SHIPPED_SAMPLES * prior.T @ prior
    shrunk = np.eye(DETAIL.width) + scatter / (42 + SHIPPED_SAMPLES) * DETAIL.width
    expected = vectors[:8] @ np.linalg.solve(shrunk, vectors[:8].T)
    whitening = whitening_of(vectors)
    assert whitening.products(vectors[:8], 0) == pytest.approx(expected, abs=2e-3)
    whitened = whitening.whitened(vectors[:8])
    assert whitened @ whitened.T == pytest.approx(expected, abs=2e-3)


def test_a_writers_whitening_learns_nothing_from_their_own_samples(vectors):
    swapped = vectors.copy()
    swapped[:4] = np.roll(vectors[:4], 7, axis=1)
    before, after = (whitening_of(each) for each in (vectors, swapped))
    own, anothers = (
        before.products(vectors[:4], f) - after.products(vectors[:4], f) for f in (0, 1)
    )
    assert np.abs(own).max() < 2e-3 < 0.1 < np.abs(anothers).max()


def test_rounding_to_four_bits_adds_a_hundredth_of_the_variance():
    vector, restored = (
        np.random.default_rng(4).standard_normal(4000),
        np.zeros((1, 4000), np.float32),
    )
    first = np.zeros(1, np.int64)
    add_quantised(quantised(vector, 0.335)[None], 0, first, np.float32([0.335]), first, restored)
    assert np.mean((restored[0] - vector) ** 2) == pytest.approx(0.0115, abs=0.003)  # Max (1960)


@pytest.mark.parametrize(
    ("ink", "words"),
    [
        (1, "about one letter"),
        (23, "about two words"),
        (250, "about four lines"),
        (900, "about 15 lines"),
    ],
)
def test_amounts_are_given_in_words_and_lines(ink, words):
    assert in_words(ink) == words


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
    scores = TNorm.of(terms).scores(terms)
    for half in (scores[::2], scores[1::2]):
        assert (half.mean(), half.std()) == pytest.approx((0, 1), abs=0.06)


def test_the_author_does_not_raise_the_standard():
    terms = np.full((30, TERMS), np.nan)
    terms[:, 0] = np.random.default_rng(3).standard_normal(30)
    terms[0, 0] = 50
    others = terms[1:, 0]
    expected = (50 - others.mean()) / others.std(ddof=1)
    assert TNorm.of(terms).scores(terms)[0] == pytest.approx(expected, rel=1e-3)


def test_a_term_that_few_writers_have_is_left_out():
    terms = np.full((40, TERMS), np.nan)
    terms[:, 0], terms[:3, 1] = np.arange(40), 1.0
    assert np.flatnonzero(TNorm.of(terms).used).tolist() == [0]
