"""The stress tests are brief unless their variables ask for more, as `tests/run stress` does."""

from collections.abc import Iterator

import pytest

from support.winnow import Winnow


@pytest.fixture
def other(winnow: Winnow) -> Iterator[Winnow]:
    """A second store and daemon, which nothing disturbs."""
    client = Winnow(winnow.binaries, winnow.home.with_name("other"))
    yield client
    client.stop()
