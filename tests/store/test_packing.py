import numpy as np

from core.demo.writers import SyntheticWriter
from core.store.packing import pack_arrays, pack_sample, unpack_arrays, unpack_sample


def test_a_sample_comes_back_equal():
    sample = SyntheticWriter(1).signature()
    np.testing.assert_equal(vars(unpack_sample(pack_sample(sample))), vars(sample))


def test_arrays_keep_shape_and_type_in_any_order():
    arrays = {"b": np.eye(2, 3, dtype=np.float32).T, "a": np.array("字"), "c": np.zeros((0, 4))}
    restored = unpack_arrays(pack_arrays(arrays))
    for name, array in arrays.items():
        np.testing.assert_array_equal(restored[name], array, strict=True)
    assert pack_arrays(dict(reversed(arrays.items()))) == pack_arrays(arrays)
