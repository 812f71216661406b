"""Each filter of `winnow select`, in the hands of the real tool."""

import subprocess
from collections.abc import Callable, Set
from pathlib import Path

import pytest

from support.cycle import CART, CART_FILE, extract_shipping, overcharge
from support.gradle import Gradle, GradleProject, outcome
from support.maven import JUNIT_VERSION, MavenProject, dependency, plugin, pom
from support.plain import QUICK_JVM, PlainProject
from support.project import Build, Project
from support.surefire import read_report_files
from support.winnow import Winnow

slow = pytest.mark.slow

CONSOLE = "org.junit.platform:junit-platform-console-standalone:1.14.4"
NOTHING_TO_RUN = 10
IMPORTS = "import static org.junit.jupiter.api.Assertions.*; import org.junit.jupiter.api.*;"
TOTAL, LABEL = "assertEquals(6, shop.Cart.total(1, 1));", "assertNotNull(shop.Cart.label(1));"

# Each test that meets the bug has a name that some pattern for an unaffected one could match.
SOURCES = {
    CART_FILE: CART,
    "test/shop/CartTest.java": f"""
        package shop; {IMPORTS}
        class CartTest {{
          @Test void label() {{ {LABEL} }}
          @Test void gr\\u00f6sse() {{ {LABEL} }}
          @Test void labelledTotal() {{ {TOTAL} }}
          @Test void overloaded() {{ {LABEL} }}
          @Test void overloaded(TestInfo info) {{ {TOTAL} }}
          @Nested class Large {{
            @Test void total() {{ {TOTAL} }}
            @Test void other() {{ {LABEL} }}
          }}
        }}
        """,
    "test/shop/BaseTest.java": f"""
        package shop; {IMPORTS}
        abstract class BaseTest {{
          abstract void check();
          @Test void inherited() {{ check(); }}
        }}
        class LabelTest extends BaseTest {{ void check() {{ {LABEL} }} }}
        class TotalTest extends BaseTest {{ void check() {{ {TOTAL} }} }}
        class TestData {{}}
        """,
    "test/old/shop/LabelTest.java": f"""
        package old.shop; {IMPORTS}
        class LabelTest {{ @Test void old() {{ {TOTAL} }} }}
        """,
}
FAILING = {
    *("CartTest#labelledTotal", "CartTest#overloaded", "CartTest$Large#total"),
    *("TotalTest#inherited", "LabelTest#old"),
}
NEIGHBOURS = {"CartTest#label", "CartTest#grösse", "CartTest$Large#other"}  # In a failing class.
TESTS = {*FAILING, *NEIGHBOURS, "LabelTest#inherited"}
NEW = {"CartTest#added", "NewTest#fresh"}


def a_test(name: str, body: str, method: str = "works") -> dict[str, str]:
    source = f"package shop; {IMPORTS} class {name} {{ @Test void {method}() {{ {body} }} }}"
    return {f"test/shop/{name}.java": source}


def write_filter(project: Project, tool: str, file: Path, env: dict[str, str] | None = None) -> int:
    """As a shell would, which empties the file first. Returns the status of --exit-code."""
    file.write_text("")
    done = project.ask("select", "--format", tool, "--exit-code", env=env)
    assert done.returncode in (0, NOTHING_TO_RUN)
    file.write_text(done.stdout, encoding="utf-8")
    return done.returncode


def check_filter(
    project: Project,
    first: Build,
    filtered: Callable[[], tuple[int, Build]],
    also_run: Set[str] = frozenset(),
) -> None:
    """`filtered` compiles, asks, and records the build with the filter."""
    assert (first.status, first.tests.passed) == (0, TESTS)

    extract_shipping(project)
    status, build = filtered()
    assert (status, build.status, build.tests.ran) == (NOTHING_TO_RUN, 0, set())
    (note,) = build.notes
    assert note.startswith("ran 0 of 9 tests, saved ") and note.endswith(" left out 9")

    overcharge(project)
    project.edit("test/shop/CartTest.java", "@Nested", "@Test void added() {}\n@Nested")
    project.write(a_test("NewTest", "", "fresh"))
    status, build = filtered()
    assert status == 0 and build.status != 0
    assert (build.tests.failed, build.tests.passed) == (FAILING, NEW | also_run)
    assert build.notes[-1].startswith(f"ran {7 + len(also_run)} of 11 tests, 5 failed, saved ")


def filtered_maven(project: MavenProject, *goals: str) -> tuple[int, Build]:
    assert project.maven("test-compile").status == 0
    file = project.path("excludes")
    status = write_filter(project, "surefire", file)
    flags = [f"-D{name}.excludesFile={file}" for name in ("surefire", "failsafe")]
    build = project.run(*(goals or ["test"]), *flags, all_tests=True)
    has_forked = "T E S T S" in build.stdout
    assert has_forked == (status == 0)
    return status, build


@pytest.mark.parametrize(
    ("version", "junit"), [("3.5.6", JUNIT_VERSION), pytest.param("2.22.2", "5.8.2", marks=slow)]
)
def test_surefire(project: MavenProject, version: str, junit: str) -> None:
    project.write({"pom.xml": pom(surefire_version=version, junit=junit), **SOURCES})
    whole_classes = NEIGHBOURS if version < "3" else set()
    check_filter(project, project.run(), lambda: filtered_maven(project), whole_classes)


@slow
@pytest.mark.parametrize("has_excludes", [False, True], ids=["default", "own"])
def test_surefire_keeps_its_excludes(project: MavenProject, has_excludes: bool) -> None:
    own = "<excludes><exclude>**/BrokenTest.java</exclude></excludes>" if has_excludes else ""
    outer = f"""
        package shop; {IMPORTS}
        class OuterTest {{
          @Test void label() {{ {LABEL} }}
          static class StaticTest {{ @Test void total() {{ {TOTAL} }} }}
          @Nested class Inner {{ @Test void sum() {{ {TOTAL} }} }}
        }}
        class OtherTest {{ @Test void label() {{ {LABEL} }} }}
        class Broken{"Test" * has_excludes} {{ @Test void never() {{ fail(); }} }}
        """
    project.write({"pom.xml": pom(surefire=own), "test/shop/OuterTest.java": outer})
    project.write({CART_FILE: CART})
    extract_shipping(project)
    failing = project.run().tests.passed - {"OuterTest#label", "OtherTest#label"}
    assert ("OuterTest$StaticTest#total" in failing) == has_excludes
    overcharge(project)
    tests = filtered_maven(project)[1].tests
    assert (tests.failed, tests.passed) == (failing, set() if has_excludes else {"OuterTest#label"})


@slow
def test_surefire_that_fails_without_tests(project: MavenProject) -> None:
    project.write({"pom.xml": pom(surefire="<failIfNoTests>true</failIfNoTests>")})
    project.write({**a_test("QuickTest", ""), **a_test("SlowTest", "")})
    assert project.run().status == 0
    write_filter(project, "surefire", project.path("excludes"))
    build = project.maven("test", "-Dsurefire.excludesFile=excludes")
    assert (build.status, len(build.tests.passed)) == (0, 1)


@slow
def test_surefire_with_namesakes_in_three_modules(project: MavenProject) -> None:
    names = ("a", "b", "unseen")
    modules = "".join(f"<module>{name}</module>" for name in names)
    project.write({"pom.xml": pom(extra=f"<packaging>pom</packaging><modules>{modules}</modules>")})
    for name in names:
        project.module(name).write({"pom.xml": pom(name=name), CART_FILE: CART})
        extract_shipping(project.module(name))
    for test in ("SharedTest", "LateTest", "OwnTest"):
        project.module("a").write(a_test(test, LABEL))
    project.module("b").write(a_test("SharedTest", TOTAL))
    project.module("unseen").write(a_test("LateTest", "fail();"))
    assert project.run("test", "-pl", "a,b").status == 0
    assert write_filter(project, "surefire", project.path("excludes")) == 0

    overcharge(project.module("b"))
    tests = filtered_maven(project, "test", "--fail-at-end")[1].tests
    assert tests.ran == tests.failed == {"SharedTest#works", "LateTest#works"}


@slow
def test_surefire_and_failsafe_run_one_test_in_two_ways(project: MavenProject) -> None:
    configuration = """
        <includes><include>**/ModeTest.java</include></includes>
        <classesDirectory>target/classes</classesDirectory>
        <systemPropertyVariables><mode>label</mode></systemPropertyVariables>"""
    failsafe = plugin("failsafe", configuration, "integration-test")
    project.write({"pom.xml": pom(plugins=plugin("jar") + failsafe), CART_FILE: CART})
    project.write(a_test("ModeTest", f'if (System.getProperty("mode") == null) {TOTAL}'))
    extract_shipping(project)
    assert project.run("verify").status == 0
    assert not project.selected()
    overcharge(project)
    assert filtered_maven(project, "verify")[1].tests.failed == {"ModeTest#works"}


@slow
def test_surefire_with_junit4_parameters(project: MavenProject) -> None:
    source = """
        package shop;
        import static org.junit.Assert.*;
        import org.junit.runners.Parameterized;
        @org.junit.runner.RunWith(Parameterized.class)
        public class CartTest {
          @Parameterized.Parameters public static Object[] counts() { return new Object[] {1, 2}; }
          @Parameterized.Parameter public int count;
          @org.junit.Test public void label() { assertNotNull(Cart.label(count)); }
          @org.junit.Test public void labelledTotal() { assertEquals(5, Cart.total(0, count)); }
        }
        """
    project.write({"pom.xml": pom(framework=dependency("junit:junit:4.13.2")), CART_FILE: CART})
    project.write({"test/shop/CartTest.java": source})
    extract_shipping(project)
    assert project.run().status == 0
    assert write_filter(project, "surefire", project.path("excludes")) == NOTHING_TO_RUN
    overcharge(project)
    tests = filtered_maven(project)[1].tests
    assert tests.ran == tests.failed == {"CartTest#labelledTotal"}


@pytest.fixture
def console(pytestconfig: pytest.Config, tmp_path: Path) -> Path:
    folder = pytestconfig.cache.mkdir("console")
    jar = folder / ("-".join(CONSOLE.split(":")[1:]) + ".jar")
    if not jar.exists():
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy"
        options = [f"-Dartifact={CONSOLE}", f"-DoutputDirectory={folder}"]
        subprocess.check_call(["mvn", "--batch-mode", "--quiet", goal, *options], cwd=tmp_path)
    return jar


def test_the_console_launcher(plain: PlainProject, console: Path) -> None:
    def launch(*arguments: str) -> Build:
        java = ["java", *QUICK_JVM, "-jar", str(console), "execute", "-cp", "out"]
        options = ["--scan-classpath", "--details=none", "--reports-dir=reports", *arguments]
        done = plain.ask("record", "--", *java, *options)
        tests = read_report_files(plain.root.glob("reports/*.xml"))
        return Build(done.returncode, done.stdout, done.stderr, tests)

    def filtered() -> tuple[int, Build]:
        return write_filter(plain.compile(), "console", plain.path("filter")), launch("@filter")

    plain.write(SOURCES)
    plain.compile().path("reports").mkdir()  # The launcher looks for it, which makes it an input.
    check_filter(plain, launch(), filtered)


@slow
def test_gradle(tmp_path: Path, winnow: Winnow, tool: Gradle) -> None:
    project = GradleProject.create(tmp_path / "Ann's shop", winnow, tool)
    project.write(SOURCES)
    script = project.path("filter.gradle")
    with_script = ["test", "--init-script", str(script)]

    def compile_and_ask() -> int:
        assert project.gradle("testClasses").status == 0
        return write_filter(project, "gradle", script, tool.variables)

    def filtered() -> tuple[int, Build]:
        status = compile_and_ask()
        build = project.run(*with_script)
        assert outcome(build) == ("FAILED" if status == 0 else "SKIPPED")
        # All else that did not run was left out before the JVM.
        assert set(build.tests.skipped) <= {"CartTest$Large#other"}
        return status, build

    check_filter(project, project.run(), filtered)

    # A filtered run that passes, with no winnow about it, does not stand for a full one.
    project.edit(CART_FILE, "? 6 : 0", "? 5 : 0")
    compile_and_ask()
    build = project.gradle(*with_script)
    assert (build.status, build.tests.ran) == (0, {*FAILING, "CartTest$Large#other"})
    build = project.gradle("test")
    assert (outcome(build), build.tests.passed) == ("EXECUTED", TESTS | NEW)
