"""Fixtures for moving records between stores."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from support import s3
from support.agents import Agents, export, hire
from support.jars import Jars
from support.plain import PlainProject


@pytest.fixture
def agents(tmp_path: Path, binaries: Path, jars: Jars) -> Iterator[Agents]:
    with hire(tmp_path, binaries, jars) as hired:
        yield hired


@pytest.fixture(scope="session")
def origin(
    tmp_path_factory: pytest.TempPathFactory, binaries: Path, jars: Jars
) -> Iterator[PlainProject]:
    """A repository whose tests have passed once. No test changes it, or its store."""
    with hire(tmp_path_factory.mktemp("origin"), binaries, jars) as hired:
        project = hired.found()
        assert project.run().status == 0
        yield project


@pytest.fixture(scope="session")
def passes(origin: PlainProject) -> Path:
    """The bundle of `origin`."""
    return export(origin)


@pytest.fixture
def mock() -> Iterator[s3.MockS3]:
    with s3.serve(s3.MockS3()) as server:
        yield server
