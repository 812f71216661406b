"""Fixtures of the end-to-end tests, which see winnow only as a user does."""

import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from support.jars import Jars
from support.maven import MavenProject
from support.plain import PlainProject
from support.winnow import Winnow

REPOSITORY = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def binaries() -> Path:
    """The folder of `winnow` and `winnowd`: WINNOW_BIN, or else build/bin."""
    folder = Path(os.environ.get("WINNOW_BIN", REPOSITORY / "build" / "bin")).resolve()
    if not (folder / "winnow").is_file():
        pytest.fail(f"no winnow in '{folder}': build it, or set WINNOW_BIN", pytrace=False)
    return folder


@pytest.fixture
def winnow(binaries: Path) -> Iterator[Winnow]:
    """The command line, with a store and a daemon of its own."""
    # Not under tmp_path, which can be too long for the address of a Unix socket.
    with tempfile.TemporaryDirectory(prefix="winnow-") as scratch:
        client = Winnow(binaries, Path(scratch) / "home")
        yield client
        client.stop()


@pytest.fixture
def project(tmp_path: Path, winnow: Winnow) -> MavenProject:
    """A Maven project with JUnit 5, in a git repository, with no sources yet."""
    return MavenProject.create(tmp_path / "project", winnow)


@pytest.fixture(scope="session")
def jars(pytestconfig: pytest.Config) -> Jars:
    return Jars.fetch(pytestconfig.cache.mkdir("jars"))


@pytest.fixture
def plain(tmp_path: Path, winnow: Winnow, jars: Jars) -> PlainProject:
    """A project with JUnit 5 that javac builds, with no sources yet."""
    return PlainProject(tmp_path / "project", winnow, jars)


@pytest.fixture
def java_home() -> Callable[[int], Path]:
    """Gives the home of Java 8 or 25, or skips the test if tests/run found none."""

    def find(version: int) -> Path:
        variable = f"WINNOW_TEST_JAVA{version}"
        if not os.environ.get(variable):
            pytest.skip(f"needs Java {version}: set {variable} to its home")
        return Path(os.environ[variable])

    return find


@pytest.fixture(params=[8, None, 25], ids=["java8", "java", "java25"])
def each_java(
    request: pytest.FixtureRequest, plain: PlainProject, java_home: Callable[[int], Path]
) -> None:
    """Repeats a test with Java 8, the default one and Java 25 as the test JVM of `plain`."""
    if request.param:
        plain.java = java_home(request.param) / "bin/java"
