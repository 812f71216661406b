"""JaCoCo's agent beside the recorder: neither spoils what the other sees."""

from xml.etree import ElementTree

import pytest

from support.cycle import CART_FILE, extract_shipping
from support.maven import MavenProject, plugin, pom
from support.project import Build
from support.shop import SHOP, SMALL, TESTS, check_shop_cycle, java_test

REPORT = "target/site/jacoco/jacoco.xml"
JACOCO = plugin("jacoco", "<append>false</append>", goals="prepare-agent")
CHECK = ("test", "jacoco:check")
GATE = "the goal jacoco:check checks coverage, so all tests run"


def coverage(project: MavenProject) -> dict[str, dict[str, str]]:
    """The instructions and branches that are covered and missed, by line. It removes the report."""
    lines = {
        line.attrib["nr"]: line.attrib
        for line in ElementTree.parse(project.path(REPORT)).iter("line")
    }
    project.path(REPORT).unlink()
    project.path("target/jacoco.exec").unlink()
    assert any(line["ci"] != "0" for line in lines.values())
    return lines


def test_coverage_is_that_of_the_tests_that_ran(project: MavenProject) -> None:
    """Two paths lie on the line that changes, yet only the test that takes that one reruns."""
    flags = "<argLine>@{argLine} -Dshop=1</argLine>"
    project.write({**SHOP, "pom.xml": pom(plugins=JACOCO, surefire=flags)})
    project.edit(CART_FILE, "return count", 'if (count == 1) return "1 items"; return count')
    report = ["jacoco:report", "-Dmaven.test.failure.ignore"]
    assert project.run("test").notes == ["ran 3 of 3 tests"]

    extract_shipping(project)
    project.edit(CART_FILE, '"1 items"', '"1 item"')
    assert project.run("test", *report).tests.ran == {"CartTest#label"}
    with_winnow = coverage(project)
    assert project.maven("test", "-Dtest=CartTest#label", *report).tests.ran == {"CartTest#label"}
    assert coverage(project) == with_winnow


def gated(configuration: str = "") -> str:
    """A pom with which CHECK fails unless half of all instructions are covered."""
    rule = "<rule><limits><limit><minimum>0.5</minimum></limit></limits></rule>"
    settings = f"<append>false</append><rules>{rule}</rules>{configuration}"
    return pom(plugins=plugin("jacoco", settings, goals="prepare-agent"))


def test_a_check_of_coverage_has_all_tests_run_and_recorded(project: MavenProject) -> None:
    project.write({**SHOP, "pom.xml": gated()})
    assert project.run(*CHECK).status == 0

    build = project.run(*CHECK)
    assert (build.status, build.tests.passed) == (0, TESTS)
    assert "All coverage checks have been met" in build.stdout
    assert build.notes == [f"ran 3 of 3 tests; {GATE}"]
    assert GATE in project.ask("why", SMALL).stdout
    assert set(project.run("test").tests.skipped) == TESTS


@pytest.mark.slow
def test_a_check_of_coverage_has_all_tests_run_in_a_shard(project: MavenProject) -> None:
    project.write({**SHOP, "pom.xml": gated()})
    for shard in ("1/2", "2/2"):
        done = project.ask("run", "--shard", shard, "--", "mvn", "--batch-mode", *CHECK)
        assert done.returncode == 0
        assert "Tests run: 3, Failures: 0, Errors: 0, Skipped: 0" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("configuration", "flags"),
    [("<haltOnFailure>false</haltOnFailure>", []), ("", ["-Djacoco.skip"])],
)
def test_a_check_that_cannot_fail_lets_tests_be_skipped(
    project: MavenProject, configuration: str, flags: list[str]
) -> None:
    project.write({**SHOP, "pom.xml": gated(configuration)})
    project.run(*CHECK, *flags)
    build = project.run(*CHECK, *flags)
    assert (build.status, set(build.tests.skipped)) == (0, TESTS)


@pytest.mark.slow
def test_cycle(project: MavenProject) -> None:
    project.write({**SHOP, "pom.xml": pom(plugins=JACOCO, release=8)})
    project.maven("test", "jacoco:report")
    without_winnow = coverage(project)
    reports = []

    def run() -> Build:
        build = project.run("test", "jacoco:report")
        if len(build.tests.passed) == len(TESTS):
            reports.append(coverage(project))
        return build

    check_shop_cycle(project, run)
    assert reports == [without_winnow]


# Each number is returned on one path only, which the test of that number takes.
PATHS = """
static int of(int n) {
  switch (n) {
    case 0: break; case 1: return 101; case 2: n--; case 3: if (n > 2) return 103; return 102;
  }
  for (int i = 0; i < n; i++) { if (n == 5 || n == 9) continue; if (i > 2 && n < 5) return 104; }
  try { synchronized (Paths.class) { n = 6 / (n - 6) == -6 ? -1 : n; } if (n < 0) return 105; }
  catch (ArithmeticException e) { return 106; }
  if (n > 1 && new StringBuilder(n > 6 ? "a" : "").length() > 0) return 107; return 100;
}"""


@pytest.mark.slow
def test_each_path_through_rewritten_code_is_told_apart(project: MavenProject) -> None:
    numbers = range(8)
    tests = "".join(
        f"@Test void of{n}() {{ assertEquals(10{n}, Paths.of({n})); }}" for n in numbers
    )
    source = f"package shop; class Paths {{ {PATHS} }}"
    files = {"main/shop/Paths.java": source, "pom.xml": pom(plugins=JACOCO)}
    project.write({**files, **java_test("PathsTest", tests)})
    assert project.run().notes == ["ran 8 of 8 tests"]
    for bit in range(3):  # Any two paths part in some round.
        changed = [n for n in numbers if n >> bit & 1]
        project.write({"main/shop/Paths.java": source})
        for n in changed:
            project.edit("main/shop/Paths.java", f"10{n}", f"11{n}")
        assert project.maven("compile").status == 0
        assert set(project.selected()) == {f"PathsTest#of{n}" for n in changed}
