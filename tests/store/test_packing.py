import msgspec
import numpy as np

from core.demo.writers import SyntheticWriter
from core.ink.sample import Sample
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


def test_azimuth_stored_by_0_1_0_is_turned_to_run_from_the_top_once():
    ink = {
        "x": np.zeros(1),
        "y": np.zeros(1),
        "stroke": np.zeros(1, int),
        "contact": np.ones(1, bool),
    }
    for format_name, stored in (("PointerEvent log", 90.0), ("UNIPEN", 270.0), ("SVC2004", 180.0)):
        sample = Sample(**ink, azimuth=np.array([stored]), format=format_name)
        facts, points = msgspec.msgpack.decode(pack_sample(sample))
        del facts["azimuth_from_top"]
        opened = unpack_sample(msgspec.msgpack.encode((facts, points)))
        assert opened.azimuth == unpack_sample(pack_sample(opened)).azimuth == 180
