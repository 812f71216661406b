"""The stress tests are brief unless their variables ask for more, as `tests/run stress` does."""

from collections.abc import Callable, Iterator

import pytest

from support.winnow import Winnow


@pytest.fixture
def other(winnow: Winnow) -> Iterator[Winnow]:
    """A second store and daemon, which nothing disturbs."""
    client = Winnow(winnow.binaries, winnow.home.with_name("other"))
    yield client
    client.stop()


@pytest.fixture
def tell(capsys: pytest.CaptureFixture[str]) -> Callable[..., None]:
    """Prints a figure, also when the test passes."""

    def print_uncaptured(*parts: object) -> None:
        with capsys.disabled():
            print(*parts)

    return print_uncaptured
