"""A till with four tests, which the tests of winnow's explanations change."""

import pytest

from support.plain import PlainProject
from support.till import SOURCES, TESTS


@pytest.fixture
def till(plain: PlainProject) -> PlainProject:
    """Recorded once."""
    plain.write(SOURCES)
    plain.add(TESTS)
    plain.record()
    return plain
