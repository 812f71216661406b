"""Gradle's caches never let one shard pass for another, or for a whole run."""

from pathlib import Path

import pytest

from support.fleet import check_partition
from support.gradle import Gradle, GradleProject
from support.shop import java_test
from support.winnow import Winnow


@pytest.mark.slow
def test_shards_in_one_checkout(tmp_path: Path, winnow: Winnow, tool: Gradle) -> None:
    project = GradleProject.create(tmp_path / "shop", winnow, tool)
    project.write(java_test("CartTest", "@Test void a() {} @Test void b() {}"))
    tests = {"CartTest#a", "CartTest#b"}
    # With more shards than tests, one has none, which must not fail its task.
    builds = [project.run_command(tool.program, "test", shard=f"{n}/3") for n in (1, 2, 3)]
    check_partition(builds, tests)
    assert project.gradle().tests.ran == tests
