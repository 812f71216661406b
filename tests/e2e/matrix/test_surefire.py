"""Surefire's versions, and its ways to start the JVMs of tests."""

import pytest

from support.cycle import CART_FILE, check_cart_cycle
from support.maven import QUICK_FORK, MavenProject, plugin, pom
from support.shop import SHOP, SMALL, TESTS, check_shop_cycle, java_test

ONLY_TESTS = "surefire:test"
STRICT = "<failIfNoTests>true</failIfNoTests>"
OLD = {"surefire_version": "2.22.2", "junit": "5.8.2"}
TWO_FORKS = "<forkCount>2</forkCount>"
FRESH_FORKS = "<reuseForks>false</reuseForks>"
ISOLATED = "<useSystemClassLoader>false</useSystemClassLoader>"
PLAIN_PATH = "<useManifestOnlyJar>false</useManifestOnlyJar>"


def test_several_forks_with_their_own_flags(project: MavenProject) -> None:
    """Maven's own JVM starts JUnit too, to deal out the classes."""
    flags = "<argLine>@{argLine} -Dfork=${surefire.forkNumber} -Xss1m</argLine>"
    project.write({**SHOP, "pom.xml": pom(surefire=TWO_FORKS + PLAIN_PATH + STRICT + flags)})
    check_shop_cycle(project, project.run)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "versions"),
    [
        pytest.param(FRESH_FORKS + ISOLATED, {}, id="3-fresh-forks-isolated"),
        pytest.param("", OLD, id="2.22"),
        pytest.param(TWO_FORKS + ISOLATED, OLD, id="2.22-two-forks-isolated"),
        pytest.param("<forkCount>0</forkCount>", OLD, id="2.22-no-fork"),
    ],
)
def test_cycle(project: MavenProject, settings: str, versions: dict[str, str]) -> None:
    project.write({**SHOP, "pom.xml": pom(surefire=settings + STRICT, **versions)})
    check_shop_cycle(project, project.run)


@pytest.mark.slow
def test_an_edit_of_the_arg_line(project: MavenProject) -> None:
    rate = '@Test void rate() { assertEquals("5", System.getProperty("rate")); }'
    flags = f"<argLine>{QUICK_FORK} -Drate=5</argLine>"
    project.write({**SHOP, **java_test("RateTest", rate), "pom.xml": pom(surefire=flags)})
    assert project.run().status == 0
    project.edit("pom.xml", "-Drate=5", "-Drate=6")
    build = project.run(ONLY_TESTS)
    assert build.tests.ran == build.tests.failed == {"RateTest#rate"}
    project.edit("pom.xml", "-Drate=6", "-Drate=5 -Duser.language=tr")
    assert project.run(ONLY_TESTS).tests.passed == {*TESTS, "RateTest#rate"}


def test_an_edit_of_junits_configuration_parameters(project: MavenProject) -> None:
    slow = "@Test void slow() throws Exception { Thread.sleep(200); }"
    setting = "<configurationParameters>junit.jupiter.execution.timeout.default = 1 m"
    text = pom(surefire=f"<properties>{setting}</configurationParameters></properties>")
    project.write({**java_test("SlowTest", slow), "pom.xml": text})
    assert project.run().status == 0
    assert not project.run(ONLY_TESTS).tests.ran
    project.edit("pom.xml", "= 1 m", "= 1 ms")
    assert project.run(ONLY_TESTS).tests.failed == {"SlowTest#slow"}


def test_an_edit_of_a_seed_that_an_extension_reads(project: MavenProject) -> None:
    seeded = """@org.junit.jupiter.api.extension.RegisterExtension
        org.junit.jupiter.api.extension.BeforeEachCallback check =
            context -> assertEquals("1", context.getConfigurationParameter("data.seed").get());
        @Test void draws() {}"""
    setting = "<configurationParameters>data.seed = 1</configurationParameters>"
    text = pom(surefire=f"<properties>{setting}</properties>")
    project.write({**java_test("SeedTest", seeded), "pom.xml": text})
    assert project.run().status == 0
    project.edit("pom.xml", "seed = 1", "seed = 2")
    assert project.run(ONLY_TESTS).tests.failed == {"SeedTest#draws"}


def test_a_filtered_run_spoils_nothing(project: MavenProject) -> None:
    project.write(SHOP)
    assert project.ask("select").stdout == "*\n"
    assert project.run("test", "-Dtest=CartTest#label").tests.ran == {"CartTest#label"}
    assert project.run(ONLY_TESTS).tests.ran == {SMALL, "LabelTest#label"}

    project.edit(CART_FILE, "0 : 5", "0 : 6")
    build = project.run("test", "-Dtest=CartTest#label")
    assert (build.status, build.tests.ran) == (0, set())
    assert set(project.selected()) == {SMALL}


@pytest.mark.slow
def test_cycle_with_a_filter_and_reruns(project: MavenProject) -> None:
    project.write(SHOP)
    options = ["-Dtest=Cart*", "-Dsurefire.rerunFailingTestsCount=2"]
    tests = TESTS - {"LabelTest#label"}
    check_cart_cycle(project, lambda: project.run("test", *options), tests=tests, failing={SMALL})


def test_a_pass_on_retry_is_a_failure(project: MavenProject) -> None:
    flaky = "static int tries; @Test void secondTime() { assertEquals(2, ++tries); }"
    retry = "<rerunFailingTestsCount>1</rerunFailingTestsCount>"
    project.write({**SHOP, **java_test("FlakyTest", flaky), "pom.xml": pom(surefire=retry)})
    build = project.run()
    assert (build.status, build.notes) == (0, ["ran 4 of 4 tests, 1 failed"])
    assert project.selected()["FlakyTest#secondTime"]["cause"] == "failed"
    build = project.run(ONLY_TESTS)
    assert (build.status, build.tests.ran) == (0, {"FlakyTest#secondTime"})


@pytest.mark.slow
def test_the_module_path(project: MavenProject) -> None:
    project.write({**SHOP, "main/module-info.java": "module shop { exports shop; }"})
    check_shop_cycle(project, project.run)
    project.edit("main/module-info.java", "exports shop;", "exports shop; requires java.sql;")
    assert project.run().tests.ran == TESTS


@pytest.mark.slow
def test_failsafe_tests_the_jar(project: MavenProject) -> None:
    integration = """
        @Test void small() { assertEquals(15, Cart.total(10, 1)); }
        @Test void isPacked() {
          Object location = Cart.class.getProtectionDomain().getCodeSource().getLocation();
          assertTrue(location.toString().endsWith(".jar"));
        }
        @Test void currency() throws Exception {
          assertEquals('$', Cart.class.getResourceAsStream("/currency").read());
        }"""
    plugins = plugin("failsafe", goals="integration-test verify") + plugin("jar")
    go_on = "<testFailureIgnore>true</testFailureIgnore>"  # So only `verify` can fail the build.
    files = {"main/currency": "$", "pom.xml": pom(plugins=plugins, surefire=go_on)}
    project.write({**SHOP, **java_test("CartIT", integration), **files})
    check_cart_cycle(
        project,
        lambda: project.run("verify"),
        tests={*TESTS, "CartIT#small", "CartIT#isPacked", "CartIT#currency"},
        failing={SMALL, "CartIT#small"},
    )
    project.edit(CART_FILE, "? 6 : 0", "? 5 : 0")
    project.write({"main/currency": "E"})
    for _ in range(2):
        build = project.run("verify")
        assert (build.status, build.tests.failed) == (1, {"CartIT#currency"})
        assert "CartIT#isPacked" in build.tests.skipped


@pytest.mark.slow
def test_the_builds_tools_hear_nothing_of_the_recorder(project: MavenProject) -> None:
    """Only Maven and its fork announce it, and Surefire does not take that for a broken channel."""
    javadoc = plugin("javadoc", "<failOnWarnings>true</failOnWarnings><doclint>none</doclint>")
    project.write({**SHOP, "pom.xml": pom(plugins=javadoc)})
    forked = ["-Dmaven.compiler.fork", "-Dmaven.compiler.failOnWarning"]
    build = project.run("test", "javadoc:javadoc", *forked)
    assert (build.status, build.notes) == (0, ["ran 3 of 3 tests"])
    assert (build.stdout + build.stderr).count("Picked up") == 2
    assert "Corrupted" not in build.stdout
    assert not list(project.root.glob("target/surefire-reports/*.dump*"))
