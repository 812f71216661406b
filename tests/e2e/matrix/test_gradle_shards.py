"""Gradle's caches never let one shard pass for another, or for a whole run."""

import shutil
from pathlib import Path

import pytest

from support.fleet import check_partition
from support.gradle import Gradle, GradleProject, build_file
from support.plain import TESTNG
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


@pytest.mark.slow
def test_no_shard_counts_on_a_tie_that_forks_may_hide(
    tmp_path: Path, winnow: Winnow, tool: Gradle
) -> None:
    project = GradleProject.create(tmp_path / "shop", winnow, tool)
    shutil.rmtree(project.root / "src/test", ignore_errors=True)
    uses = "dependencies { testImplementation 'org.testng:testng:7.11.0' }"
    project.write({"build.gradle": build_file(uses, "test { useTestNG(); forkEvery = 2 }")})
    sources = (
        'public class ATest { @BeforeGroups("db") public void up() {} @Test public void a() {} }',
        'public class BTest { @Test(groups = "db") public void b() {} }',
    )
    project.write(dict(map(TESTNG.source, sources)))
    first = project.run_command(tool.program, "test", shard="1/2")
    assert first.tests.ran == {"ATest#a", "BTest#b"}

    # Another agent does not have the first one's pass.
    winnow.stop()
    shutil.rmtree(winnow.home / "store")
    assert project.run_command(tool.program, "test", shard="2/2").tests.ran == {"BTest#b"}

    project.edit(TESTNG.source(sources[0])[0], "up() {}", "up() { throw new Error(); }")
    assert project.run_command(tool.program, "test", shard="2/2").status != 0
