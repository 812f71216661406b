"""JaCoCo's agent beside the recorder: neither spoils what the other sees."""

from xml.etree import ElementTree

import pytest

from support.cycle import CART_FILE, extract_shipping
from support.maven import MavenProject, plugin, pom
from support.project import Build
from support.shop import SHOP, TESTS, check_shop_cycle, java_test

REPORT = "target/site/jacoco/jacoco.xml"
JACOCO = plugin("jacoco", "<append>false</append>", goals="prepare-agent")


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
