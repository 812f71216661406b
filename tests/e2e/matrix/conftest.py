"""Fixtures that several topics of the matrix share."""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest

from support.gradle import Gradle


@pytest.fixture(
    scope="module", params=[pytest.param(8, marks=pytest.mark.slow), 9], ids="gradle{}".format
)
def tool(
    request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Gradle]:
    """Each version of Gradle in turn, with one daemon for the tests of a file."""
    variable = f"WINNOW_TEST_GRADLE{request.param}"
    if not os.environ.get(variable):
        pytest.skip(f"needs Gradle {request.param}: set {variable} to its program")
    gradle = Gradle(request.param, Path(os.environ[variable]), tmp_path_factory.mktemp("gradle"))
    yield gradle
    gradle.stop()
