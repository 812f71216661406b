"""Maven's own JVM keeps from the forks those classes whose tests they would all skip."""

import zipfile
from xml.etree import ElementTree

import pytest

from support.cycle import CART, CART_FILE, extract_shipping
from support.maven import QUICK_FORK, MavenProject, dependency, pom
from support.project import Build
from support.shop import SHOP, SMALL, TESTS, java_test
from support.surefire import report_files

ONLY_TESTS = "surefire:test"
ALWAYS_FORK = "-Dwinnow.alwaysFork"
STRICT = "<failIfNoTests>true</failIfNoTests>"
SHAPES = java_test(
    "ShapesTest",
    """@org.junit.jupiter.params.ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(ints = {1, 2})
    void counts(int count, TestInfo info) { assertTrue(count > 0); }
    @Test @Disabled void later() {}
    @Nested class Inner { @Test void holds() {} }""",
)
RATE = java_test(
    "RateTest",
    """@Test void rate() { assertNull(System.getProperty("rate")); }
    @Test void mood() { assertNull(System.getenv("MOOD")); }
    @Test void seesNoToken() { assertNull(System.getProperty("winnow.forkToken")); }""",
)


def forks(build: Build) -> int:
    """Each JVM announces the recorder, and the first is Maven's."""
    return (build.stdout + build.stderr).count("Picked up JAVA_TOOL_OPTIONS") - 1


def are_reports_of_a_fork(project: MavenProject) -> bool:
    """For Surefire 2 too, which swallows that announcement. Only a JVM has properties."""
    return any('name="java.home"' in file.read_text() for file in report_files(project.root))


def reported(project: MavenProject) -> list[str]:
    """The files and the skipped tests. Some versions put an outer test in a nested class's file."""
    files = report_files(project.root)
    return [file.name for file in files] + sorted(
        f"{case.get('classname')}#{case.get('name')}"
        for file in files
        for case in ElementTree.parse(file).iter("testcase")
        if case.find("skipped") is not None
    )


def test_only_classes_with_work_get_a_jvm(project: MavenProject) -> None:
    project.write({**SHOP, "pom.xml": pom(surefire=STRICT + "<reuseForks>false</reuseForks>")})
    assert forks(project.run()) == 2

    build = project.run(ONLY_TESTS)
    assert (build.status, forks(build), set(build.tests.skipped)) == (0, 0, TESTS)
    assert all(reason.startswith("winnow: ") for reason in build.tests.skipped.values())
    assert "Tests run: 3, Failures: 0, Errors: 0, Skipped: 3" in build.stdout
    assert build.notes[0].startswith("ran 0 of 3 tests, saved ")

    project.edit(CART_FILE, "0 : 5", "0 : 6")
    build = project.run()
    assert (build.status, forks(build), build.tests.failed) == (1, 1, {SMALL})
    assert set(build.tests.skipped) == TESTS - {SMALL}


def test_explanations_see_the_snapshot_that_no_jvm_saw(project: MavenProject) -> None:
    project.write(SHOP)
    project.run()
    extract_shipping(project)
    assert forks(project.run()) == 0
    assert "Extract Method" in project.ask("why", SMALL).stdout
    assert not project.selected()


def test_new_tests_are_found(project: MavenProject) -> None:
    project.write(SHOP)
    project.run()
    project.write(java_test("FreshTest", "@Test void fresh() { fail(); }"))
    project.edit("test/shop/LabelTest.java", "@Test", "@Test void added() { fail(); } @Test")
    build = project.run()
    assert build.tests.ran == build.tests.failed == {"FreshTest#fresh", "LabelTest#added"}
    assert set(build.tests.skipped) == TESTS


def test_a_jvm_that_would_start_otherwise_is_started(project: MavenProject) -> None:
    late = "<argLine>@{argLine} @{more}</argLine>"
    text = pom(surefire=late).replace("<properties>", "<properties><more>-Xss1m</more>")
    project.write({**SHOP, **RATE, "pom.xml": text})
    assert project.run().status == 0
    assert project.run(ONLY_TESTS, "-Drate=6").tests.failed == {"RateTest#rate"}
    assert project.run(ONLY_TESTS).status == 0
    assert project.run(ONLY_TESTS, env={"MOOD": "low"}).tests.failed == {"RateTest#mood"}
    assert project.run(ONLY_TESTS).status == 0
    assert forks(project.run(ONLY_TESTS, env={"BUILD_NUMBER": "7"})) == 0
    project.edit("pom.xml", "-Xss1m", "-Drate=6")
    assert project.run(ONLY_TESTS).tests.failed == {"RateTest#rate"}


def test_flags_from_a_file_are_left_to_a_jvm(project: MavenProject) -> None:
    flags = project.root / "flags"
    flags.write_text(QUICK_FORK)
    project.write({**SHOP, **RATE, "pom.xml": pom(surefire=f"<argLine>@{flags}</argLine>")})
    assert project.run().status == 0
    flags.write_text(f"{QUICK_FORK} -Drate=6")
    assert project.run(ONLY_TESTS).tests.failed == {"RateTest#rate"}


def test_a_script_in_the_place_of_java_is_always_started(project: MavenProject) -> None:
    script = project.root / "bin/java"
    script.parent.mkdir()
    script.write_text('#!/bin/sh\nexec java "$@"\n')
    script.chmod(0o755)
    project.write({**SHOP, **RATE, "pom.xml": pom(surefire=f"<jvm>{script}</jvm>")})
    assert project.run().status == 0
    script.write_text('#!/bin/sh\nexec java -Drate=6 "$@"\n')
    assert project.run(ONLY_TESTS).tests.failed == {"RateTest#rate"}


def test_runs_that_skip_less_get_every_class(project: MavenProject) -> None:
    project.write(SHOP)
    project.run()
    assert project.run(ONLY_TESTS, all_tests=True).tests.ran == TESTS
    assert forks(project.run(ONLY_TESTS)) == 0


@pytest.mark.parametrize(
    "version",
    [
        "3.5.6",
        *(
            pytest.param(each, marks=pytest.mark.slow)
            for each in ("2.22.2", "3.0.0-M7", "3.2.5", "3.5.3", "3.5.4")
        ),
    ],
)
def test_the_reports_name_what_a_forks_would(project: MavenProject, version: str) -> None:
    junit = "5.14.4" if version.startswith("3.5") else "5.8.2"
    project.write({**SHOP, **SHAPES, "pom.xml": pom(surefire_version=version, junit=junit)})
    project.run()
    project.run(ONLY_TESTS)
    assert not are_reports_of_a_fork(project)
    without_fork = reported(project)
    project.run(ONLY_TESTS, ALWAYS_FORK)
    assert are_reports_of_a_fork(project)
    with_fork = reported(project)
    if version == "3.0.0-M7":
        # Its forks lose the name of a skipped parameterised test.
        with_fork[with_fork.index("shop.ShapesTest#")] += "counts(int, TestInfo)"
    assert without_fork == with_fork


@pytest.mark.parametrize("parallel", ["", pytest.param("classes", marks=pytest.mark.slow)])
def test_junit4_classes_are_left_out_and_suites_are_not(
    project: MavenProject, parallel: str
) -> None:
    plain = "public class PlainTest { @org.junit.Test public void holds() {} }"
    member = "public class Member { @org.junit.Test public void first() {} }"
    suite = """@org.junit.runner.RunWith(org.junit.runners.Suite.class)
        @org.junit.runners.Suite.SuiteClasses(Member.class) public class AllTest {}"""
    settings = f"<parallel>{parallel}</parallel><threadCount>2</threadCount>" if parallel else ""
    text = pom(framework=dependency("junit:junit:4.13.2"), surefire=settings + STRICT)
    project.write({"pom.xml": text, "test/PlainTest.java": plain, "test/Member.java": member})
    project.run()
    build = project.run(ONLY_TESTS)
    assert (build.status, forks(build), set(build.tests.skipped)) == (0, 0, {"PlainTest#holds"})

    project.write({"test/AllTest.java": suite})
    assert project.run().tests.ran == {"Member#first"}
    project.edit("test/Member.java", "{} }", "{} @org.junit.Test public void second() {} }")
    assert project.run().tests.ran == {"Member#second"}


BRIDGED = {
    "test/shop/Base.java": """package shop;
        abstract class Base { @org.junit.jupiter.api.Test public void old() {} }""",
    "test/shop/SubTest.java": "package shop; public class SubTest extends Base {}",
}


def test_tests_that_come_through_a_bridge_are_found(project: MavenProject) -> None:
    project.write(BRIDGED)
    project.run()
    assert forks(project.run(ONLY_TESTS)) == 0
    added = "@org.junit.jupiter.api.Test public void added() { throw new Error(); }"
    project.edit("test/shop/Base.java", "class Base {", f"class Base {{ {added}")
    project.write({"test/shop/NewTest.java": "package shop; public class NewTest extends Base {}"})
    project.maven("test-compile")
    assert set(project.selected()) == {"SubTest#added", "NewTest#added", "NewTest#old"}
    assert project.run(ONLY_TESTS).tests.failed == {"SubTest#added", "NewTest#added"}


def test_a_class_without_tests_is_left_out_once_a_jvm_has_borne_it(project: MavenProject) -> None:
    plain = "public class PlainTest { @org.junit.Test public void holds() {} }"
    files = {"test/PlainTest.java": plain, "test/TestTools.java": "class TestTools {}"}
    project.write({"pom.xml": pom(framework=dependency("junit:junit:4.13.2")), **files})
    project.run()
    assert forks(project.run(ONLY_TESTS)) == 0
    project.write(
        {"test/EmptyTest.java": "public class EmptyTest extends junit.framework.TestCase {}"}
    )
    assert project.run().status == 1
    assert project.run(ONLY_TESTS).status == 1


def test_a_fork_that_ends_badly_spares_no_other(project: MavenProject) -> None:
    """It dies in its last test class, after all have been found."""
    dies = java_test("ZombieTest", "@Test void dies() { Runtime.getRuntime().halt(3); }")
    project.write({**SHOP, **dies, "pom.xml": pom(surefire="<runOrder>alphabetical</runOrder>")})
    assert project.run().status == 1
    project.edit("test/shop/ZombieTest.java", "Runtime.getRuntime().halt(3);", "")
    assert project.run().tests.ran == {"ZombieTest#dies"}
    assert all('name="java.home"' in file.read_text() for file in report_files(project.root))


def test_a_launchers_listener_is_always_started(project: MavenProject) -> None:
    service = "org.junit.platform.launcher.LauncherSessionListener"
    closer = f"""public class Closer implements {service} {{
        public void launcherSessionClosed(org.junit.platform.launcher.LauncherSession s) {{ ; }}
        }}"""
    text = pom(dependencies=dependency("org.junit.platform:junit-platform-launcher:1.14.4"))
    files = {"test/Closer.java": closer, f"test/META-INF/services/{service}": "Closer"}
    project.write({**SHOP, **files, "pom.xml": text})
    assert project.run().status == 0
    project.edit("test/Closer.java", "{ ; }", "{ throw new Error(); }")
    assert project.run().status == 1


def test_a_link_on_the_class_path_is_followed_anew(project: MavenProject) -> None:
    for version in "12":
        with zipfile.ZipFile(project.root / f"lib-{version}.jar", "w") as jar:
            jar.writestr("version", version)
    link = project.root / "lib.jar"
    link.symlink_to("lib-1.jar")
    reads = """@Test void reads() throws Exception {
        assertEquals('1', getClass().getResourceAsStream("/version").read()); }"""
    path = f"<additionalClasspathElements><a>{link}</a></additionalClasspathElements>"
    project.write({**java_test("LibTest", reads), "pom.xml": pom(surefire=path)})
    assert project.run().status == 0
    assert forks(project.run(ONLY_TESTS)) == 0
    link.unlink()
    link.symlink_to("lib-2.jar")
    assert project.run(ONLY_TESTS).tests.failed == {"LibTest#reads"}


def test_another_filters_record_of_a_name_does_not_count(project: MavenProject) -> None:
    overloads = """@Test @Tag("fast") void total() { assertEquals(25, Cart.total(10, 2)); }
        @Test @Tag("slow") void total(TestInfo info) {}"""
    project.write({CART_FILE: CART, **java_test("CartTest", overloads)})
    both = ["sh", "-c", "mvn -B -q test -Dgroups=fast && mvn -B -q test -Dgroups=slow"]
    assert project.ask("run", "--", *both).returncode == 0
    project.edit(CART_FILE, "0 : 5", "0 : 6")
    assert project.run("test", "-Dgroups=fast").tests.failed == {"CartTest#total"}


def test_a_nested_class_that_is_searched_too_counts_once(project: MavenProject) -> None:
    outer = "@Test void outer() {} @Nested class InnerTest { @Test void inner() {} }"
    excludes = "<excludes><exclude>None</exclude></excludes>"
    project.write({**java_test("OuterTest", outer), "pom.xml": pom(surefire=excludes)})
    project.run()
    build = project.run(ONLY_TESTS)
    assert forks(build) == 0
    assert "Tests run: 2, Failures: 0, Errors: 0, Skipped: 2\n" in build.stdout
