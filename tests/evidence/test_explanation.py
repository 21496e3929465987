import numpy as np

from core.evidence.explanation import contributions, shap_values


def test_values_are_weight_times_departure_from_the_background():
    background = np.array([[0.0, 1.0], [0.0, 3.0]])
    base, values = shap_values(np.array([1.0, 2.0]), 3.0, np.array([1.0, 1.0]), background)
    assert (base, values.tolist()) == (7, [1, -2])


def test_terms_of_one_label_are_added_before_their_size_is_taken():
    rows = np.array([[1.0, -3.0, 1.5], [2.0, 2.0, 0.5]])
    one, both = (contributions(["a", "a", "b"], values, {}) for values in (rows[0], rows))
    assert [(c.label, c.value) for c in one] == [("a", -2), ("b", 1.5)]
    assert [(c.label, c.value) for c in both] == [("a", 3), ("b", 1)]
