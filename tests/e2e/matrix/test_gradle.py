"""Gradle 8 and 9, always with the daemon, the build cache and the configuration cache."""

import shutil
from collections.abc import Callable
from pathlib import Path

import pytest

from support.cycle import (
    CART,
    CART_FILE,
    check_cart_cycle,
    check_cycle,
    extract_shipping,
    overcharge,
)
from support.gradle import JUPITER, Gradle, GradleProject, build_file, outcome, settings_file
from support.plain import JUNIT4, TESTNG
from support.project import Build
from support.shop import java_test
from support.winnow import Winnow

slow = pytest.mark.slow

TOTAL_TEST = """
    package shop;

    import org.junit.jupiter.api.Assertions;
    import org.junit.jupiter.params.ParameterizedTest;
    import org.junit.jupiter.params.provider.ValueSource;

    class TotalTest {
      @ParameterizedTest(name = "small[{index}]")
      @ValueSource(ints = {1, 2})
      void small(int count) { Assertions.assertEquals(count + 5, Cart.total(1, count)); }
    }
    """
TOTAL, LABEL = "TotalTest#small", "LabelTest#label"


def a_test(name: str, body: str) -> dict[str, str]:
    """The file of the class NameTest, with the one test `name`."""
    return java_test(f"{name.capitalize()}Test", f"@Test void {name}() {{ {body} }}")


TESTS = {
    "test/shop/TotalTest.java": TOTAL_TEST,
    **a_test("label", 'assertEquals("2 items", Cart.label(2));'),
}


@pytest.fixture
def shop(tmp_path: Path, winnow: Winnow, tool: Gradle) -> GradleProject:
    project = GradleProject.create(tmp_path / "the shop", winnow, tool)
    project.write({CART_FILE: CART, **TESTS})
    return project


def configure(project: GradleProject, *parts: str) -> None:
    project.write({"build.gradle": build_file(JUPITER, *parts)})


def edit_label(project: GradleProject) -> None:
    """Changes what only LABEL runs, so that it still passes."""
    project.edit(CART_FILE, 'count + " items"', 'Math.abs(count) + " items"')


def test_a_plain_build_is_untouched(shop: GradleProject) -> None:
    # With a variable of its own, the task has the whole environment cached with it.
    configure(
        shop,
        """
        test.environment 'SHOP', 'open'
        test.doLast { println "options: ${it.environment.JAVA_TOOL_OPTIONS} ${it.allJvmArgs}" }
        """,
    )
    builds: list[Build] = []

    def run() -> Build:
        builds.append(shop.run())
        return builds[-1]

    def build_plainly_and_overcharge() -> None:
        plain = shop.gradle()
        assert (outcome(plain), plain.tests.passed) == ("EXECUTED", {TOTAL, LABEL})
        assert "options: " in plain.stdout
        assert "winnow-agent" not in plain.stdout + plain.stderr
        overcharge(shop)

    check_cycle(
        run,
        lambda: extract_shipping(shop),
        build_plainly_and_overcharge,
        tests={TOTAL, LABEL},
        failing={TOTAL},
    )
    assert set(builds[1].tests.skipped) == {TOTAL, LABEL}
    assert all("Reusing configuration cache" in build.stdout for build in builds[1:3])
    assert len(shop.tool.daemons()) == 1


@slow
def test_a_partial_run_is_neither_cached_nor_up_to_date(shop: GradleProject) -> None:
    assert outcome(shop.gradle()) == "EXECUTED"
    assert shop.run().tests.passed == {TOTAL, LABEL}
    edit_label(shop)
    assert shop.run().tests.ran == {LABEL}

    plain = shop.gradle()
    assert (outcome(plain), plain.tests.passed) == ("EXECUTED", {TOTAL, LABEL})
    assert outcome(plain, ":compileJava") == "UP-TO-DATE"
    assert outcome(shop.gradle()) == "UP-TO-DATE"
    assert shop.run().tests.ran == set()
    plain = shop.gradle()
    assert (outcome(plain), plain.tests.passed) == ("FROM-CACHE", {TOTAL, LABEL})
    assert len(shop.tool.daemons()) == 1


@slow
def test_gradle_is_no_part_of_a_test(shop: GradleProject) -> None:
    shop.write(a_test("broken", "fail();"))
    shop.commit()
    assert shop.run().tests.failed == {"BrokenTest#broken"}
    shop.path("test/shop/BrokenTest.java").unlink()
    copy = shop.module("../another checkout")
    shutil.copytree(shop.root, copy.root, ignore=shutil.ignore_patterns("build", ".gradle"))
    build = copy.run()
    assert (build.status, set(build.tests.skipped)) == (0, {TOTAL, LABEL})


@slow
def test_projects_forks_and_the_wrapper(shop: GradleProject) -> None:
    """app has the tests. It gets core as a jar from a moved build folder, and the jar of an
    included build that lies outside the repository."""
    app, core, prices = shop.module("app"), shop.module("core"), shop.module("../prices")
    shutil.rmtree(shop.root / "src")
    shop.write(
        {
            "settings.gradle": settings_file("include 'app', 'core'", "includeBuild '../prices'"),
            "build.gradle": "",
            "gradle.properties": "org.gradle.parallel=true",
            "check.sh": "cd app && exec ../gradlew --continue :core:test :app:check",
        }
    )
    prices.write({"settings.gradle": "", "build.gradle": build_file(), CART_FILE: CART})
    name = 'package shop; public class Name { public static String get() { return "shop"; } }'
    core.write({"main/shop/Name.java": name})
    core.write(a_test("core", "assertNotNull(Name.get());"))
    configure(core, "layout.buildDirectory = file('out')")
    app.write({**TESTS, **a_test("name", "assertNotNull(Name.get());")})
    (whole,) = a_test("whole", "assertEquals(6, Cart.total(1, 1));").values()
    app.write({"src/integration/java/shop/WholeTest.java": whole})
    configure(
        app,
        """
        dependencies { implementation project(':core'), 'example:prices' }
        test { maxParallelForks = 2; forkEvery = 1 }
        sourceSets.create('integration')
        configurations.integrationImplementation.extendsFrom configurations.testImplementation
        configurations.integrationRuntimeOnly.extendsFrom configurations.testRuntimeOnly
        check.dependsOn tasks.register('integrationTest', Test) {
          testClassesDirs = sourceSets.integration.output.classesDirs
          classpath = sourceSets.integration.runtimeClasspath
          useJUnitPlatform()
        }
        """,
    )
    address = shop.tool.as_download()
    shop.gradle("wrapper", "--no-validate-url", "--gradle-distribution-url", address)

    def refactor() -> None:
        extract_shipping(prices)
        core.edit("main/shop/Name.java", 'return "shop";', 'String name = "shop"; return name;')

    check_cycle(
        lambda: shop.run_command("sh", "check.sh"),
        refactor,
        lambda: overcharge(prices),
        tests={TOTAL, LABEL, "CoreTest#core", "NameTest#name", "WholeTest#whole"},
        failing={TOTAL, "WholeTest#whole"},
    )
    assert len(shop.tool.daemons()) == 1


@slow
def test_junit4_and_testng(shop: GradleProject) -> None:
    shutil.rmtree(shop.root / "src/test")
    shop.write({"settings.gradle": settings_file("include 'four', 'ng'")})
    small = "@Test public void small() { assertEquals(Cart.total(10, 1), 15); }"
    label = '@Test public void label() { assertEquals(Cart.label(2), "2 items"); }'
    for name, framework, library, method in (
        ("Four", JUNIT4, "junit:junit:4.13.2", "useJUnit"),
        ("Ng", TESTNG, "org.testng:testng:7.11.0", "useTestNG"),
    ):
        module = shop.module(name.lower())
        uses = f"dependencies {{ testImplementation rootProject, '{library}' }}\ntest.{method}()"
        module.write({"build.gradle": build_file(uses)})
        sources = (
            f"public class {name}Test {{ {small} {label} }}",
            f"public class {name}LabelTest {{ {label} }}",
        )
        module.write(dict(map(framework.source, sources)))
    failing = {"FourTest#small", "NgTest#small"}
    labels = {f"{name}Test#label" for name in ("Four", "FourLabel", "Ng", "NgLabel")}
    check_cart_cycle(
        shop, lambda: shop.run("test", "--continue"), tests=failing | labels, failing=failing
    )
    filtered = (":four:test", "--tests", "*.label", ":ng:test", "--tests", "*.label")
    # Gradle filters TestNG by a listener, and a record holds only under the same listeners.
    assert shop.run(*filtered).tests.ran == {"NgTest#label", "NgLabelTest#label"}
    build = shop.run(*filtered)
    assert (build.status, set(build.tests.skipped)) == (0, labels)


@slow
def test_the_module_path(shop: GradleProject) -> None:
    for name in ("TotalTest", "LabelTest"):
        shop.edit(f"test/shop/{name}.java", "package shop;", "package checks; import shop.Cart;")
    shop.write(
        {
            "main/module-info.java": "module shop { exports shop; }",
            "test/module-info.java": """
                open module checks {
                  requires shop;
                  requires org.junit.jupiter.params;
                }
                """,
        }
    )
    check_cart_cycle(shop, shop.run, tests={TOTAL, LABEL}, failing={TOTAL})


@slow
def test_filters_and_dry_runs(shop: GradleProject) -> None:
    assert shop.run("test", "--tests", "TotalTest").tests.passed == {TOTAL}
    skipped = shop.run("test", "--tests", "TotalTest")
    assert (skipped.status, set(skipped.tests.skipped)) == (0, {TOTAL})
    assert "No tests found for given includes" in shop.run("test", "--tests", "Typo").stderr
    assert shop.run("test", "--test-dry-run").status == 0
    assert shop.run().tests.ran == {LABEL}


@slow
@pytest.mark.parametrize("version", [8, 25])
def test_toolchains(shop: GradleProject, java_home: Callable[[int], Path], version: int) -> None:
    shop.write({"gradle.properties": f"org.gradle.java.installations.paths={java_home(version)}"})
    configure(
        shop,
        f"""
        tasks.withType(JavaCompile).configureEach {{ options.release = 8 }}
        test.javaLauncher = javaToolchains.launcherFor {{
          languageVersion = JavaLanguageVersion.of({version})
        }}
        """,
    )
    check_cart_cycle(shop, shop.run, tests={TOTAL, LABEL}, failing={TOTAL})


@slow
def test_a_pass_on_retry_is_no_pass(shop: GradleProject) -> None:
    plugin = """
        buildscript {
          repositories.mavenCentral()
          dependencies.classpath 'org.gradle:test-retry-gradle-plugin:1.6.6'
        }
        """
    retry = "apply plugin: 'org.gradle.test-retry'\ntest.retry.maxRetries = 1"
    shop.write({"build.gradle": plugin + build_file(JUPITER, retry)})
    flaky = a_test("flaky", 'assertFalse(new java.io.File("tried").mkdir());')
    shop.write({**flaky, ".winnow.yml": "ignore: {files: tried}"})
    build = shop.run()
    assert (build.status, build.tests.failed) == (0, {"FlakyTest#flaky"})
    assert shop.run().tests.passed == {"FlakyTest#flaky"}
    assert shop.run().tests.ran == set()


@slow
def test_jacoco(shop: GradleProject) -> None:
    configure(
        shop,
        """
        apply plugin: 'jacoco'
        jacocoTestReport.reports { html.required = false; csv.required = true }
        jacocoTestCoverageVerification.violationRules.rule { limit { minimum = 0.5 } }
        """,
    )
    report = shop.path("build/reports/jacoco/test/jacocoTestReport.csv")
    shop.gradle("test", "jacocoTestReport")
    coverage = report.read_text()
    report.unlink()
    reports = []

    def run() -> Build:
        build = shop.run("test", "jacocoTestReport")
        reports.append(report.read_text())
        return build

    def verify_and_overcharge() -> None:
        build = shop.run("test", "jacocoTestCoverageVerification")
        assert (build.status, build.tests.passed) == (0, {TOTAL, LABEL})
        (note,) = build.notes
        assert note.startswith("ran 2 of 2 tests; the task :jacocoTestCoverageVerification checks")
        overcharge(shop)

    check_cycle(
        run,
        lambda: extract_shipping(shop),
        verify_and_overcharge,
        tests={TOTAL, LABEL},
        failing={TOTAL},
    )
    assert reports[0] == coverage


@slow
def test_nothing_is_skipped_without_the_init_script(shop: GradleProject) -> None:
    shop.write(
        {
            "Ide.java": """
                import org.gradle.tooling.*;

                class Ide {
                  public static void main(String[] home) {
                    try (ProjectConnection project = GradleConnector.newConnector()
                        .useInstallation(new java.io.File(home[0]))
                        .forProjectDirectory(new java.io.File(".")).connect()) {
                      project.newBuild().forTasks("test").run();
                    }
                  }
                }
                """
        }
    )
    assert shop.run().tests.passed == {TOTAL, LABEL}
    home = shop.tool.installation
    build = shop.run_command("java", "-cp", f"{home}/lib/*", "Ide.java", home)
    assert (build.status, build.tests.passed) == (0, {TOTAL, LABEL})
    (note,) = build.notes
    assert note.startswith("Gradle was not started by 'gradle' or 'gradlew'")
