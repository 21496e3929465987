import pytest

from tests.evidence.text.writers import Laboratory, line, word


@pytest.fixture(scope="session")
def lab():
    """Writers 1 to 24, each with four lines. The first twelve also wrote one word twice."""
    known = [(writer, line(writer, n)) for writer in range(1, 25) for n in range(4)]
    return Laboratory.fit(known + [(w, word(w, n)) for w in range(1, 13) for n in range(2)])
