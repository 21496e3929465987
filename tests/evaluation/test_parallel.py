import pytest

from core.errors import InputError
from core.evaluation.parallel import workers
from tests.optional import needs


def test_an_address_that_is_none_names_the_fault():
    needs("distributed")
    with pytest.raises(InputError, match="No Dask scheduler"), workers("nonsense://127.0.0.1:1"):
        pass
