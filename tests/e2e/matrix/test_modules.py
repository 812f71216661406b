"""Maven builds of several modules, whose siblings are project code in whatever form they come."""

from pathlib import Path

import pytest

from support.cycle import CART_FILE, check_cycle, extract_shipping, overcharge
from support.maven import JUNIT_VERSION, MavenProject, dependency, plugin, pom
from support.shop import SHOP, SMALL, TESTS, java_test

APP = java_test(
    "AppTest",
    """@Test void small() { assertEquals(15, Cart.total(10, 1)); }
    @Test void label() { assertEquals("1 items", Cart.label(1)); }""",
)
APP_TESTS = {"AppTest#small", "AppTest#label"}
CORE = dependency("example:core:1", "compile")
PACKAGING = plugin("jar") + plugin("install")


def write_modules(project: MavenProject, surefire: str = "", **needs: str) -> None:
    """Writes the poms of modules, each with its dependencies."""
    listed = "".join(f"<module>{name}</module>" for name in needs)
    extra = f"<packaging>pom</packaging><modules>{listed}</modules>"
    project.write({"pom.xml": pom(name="all", plugins=PACKAGING, extra=extra)})
    for name, dependencies in needs.items():
        text = pom(name=name, dependencies=dependencies, plugins=PACKAGING, surefire=surefire)
        project.module(name).write({"pom.xml": text})


def private_repository(folder: Path) -> str:
    """The flag for a local repository that has all the user's groups, and keeps ours to itself."""
    folder.mkdir()
    for group in (Path.home() / ".m2/repository").iterdir():
        if group.name != "example":
            (folder / group.name).symlink_to(group)
    return f"-Dmaven.repo.local={folder}"


def test_a_sibling_as_a_folder_as_a_jar_and_installed(
    project: MavenProject, tmp_path: Path
) -> None:
    """The cycle, with another form at each step."""
    write_modules(project, core="", app=CORE)
    core, app = project.module("core"), project.module("app")
    core.write({CART_FILE: SHOP[CART_FILE]})
    app.write(APP)
    repository = private_repository(tmp_path / "repository")

    def install_and_test_app() -> list[str]:
        assert project.maven("install", "-pl", "core", repository).status == 0
        return ["test", "-pl", "app", repository]

    steps = iter(
        [lambda: ["test"], lambda: ["package"], install_and_test_app, install_and_test_app]
    )
    check_cycle(
        lambda: project.run(*next(steps)()),
        lambda: extract_shipping(core),
        lambda: overcharge(core),
        tests=APP_TESTS,
        failing={"AppTest#small"},
    )
    assert project.selected()["AppTest#small"]["cause"] == "failed"


@pytest.mark.slow
def test_modules_built_at_once_with_a_jar_of_tests(project: MavenProject) -> None:
    fixtures = CORE.replace("<scope>compile", "<type>test-jar</type><scope>test")
    write_modules(project, core="", app=CORE + fixtures, till=CORE)
    core = project.module("core")
    core.edit("pom.xml", plugin("jar"), plugin("jar", goals="test-jar"))
    samples = "package shop; class Samples { static int count() { return 1; } }"
    core.write({CART_FILE: SHOP[CART_FILE], "test/shop/Samples.java": samples})
    project.module("app").write(APP)
    project.module("app").edit("test/shop/AppTest.java", "label(1)", "label(Samples.count())")
    project.module("till").write({name: text for name, text in SHOP.items() if name != CART_FILE})
    arguments = ["package", "-T2", "--fail-at-end"]
    check_cycle(
        lambda: project.run(*arguments),
        lambda: extract_shipping(core),
        lambda: overcharge(core),
        tests=TESTS | APP_TESTS,
        failing={SMALL, "AppTest#small"},
    )
    core.edit("test/shop/Samples.java", "return 1", "return 2")
    build = project.run(*arguments)
    assert build.tests.ran == build.tests.failed == {SMALL, *APP_TESTS}


NO_FORK = "<forkCount>0</forkCount>"
GO_ON = "<testFailureIgnore>true</testFailureIgnore>"


def test_modules_tested_in_mavens_own_jvm(project: MavenProject) -> None:
    write_modules(project, NO_FORK, core="", app=CORE)
    core = project.module("core")
    core.edit("pom.xml", NO_FORK, NO_FORK + GO_ON)
    core.write(SHOP)
    project.module("app").write(APP)
    check_cycle(
        project.run,
        lambda: extract_shipping(core),
        lambda: overcharge(core),
        tests=TESTS | APP_TESTS,
        failing={SMALL, "AppTest#small"},
    )


@pytest.mark.slow
def test_a_module_may_fork_after_one_that_did_not(project: MavenProject) -> None:
    write_modules(project, core="", app=CORE)
    project.module("core").write(SHOP)
    project.module("core").edit(
        "pom.xml",
        "<configuration></configuration>\n",
        f"<configuration>{NO_FORK}</configuration>\n",
    )
    project.module("app").write(APP)
    assert project.run().notes == ["ran 5 of 5 tests"]
    assert not project.selected()


@pytest.mark.slow
def test_what_the_jdk_read_for_an_earlier_module_still_counts(project: MavenProject) -> None:
    """The JDK reads this table as the first test initialises a class, and never again."""
    ask = """@Test void knowsType() {
      assertEquals("image/x-shop", java.net.URLConnection.guessContentTypeFromName("a.shop"));
    }"""
    table = project.path("types.properties")
    setting = f"<content.types.user.table>{table}</content.types.user.table>"
    settings = f"{NO_FORK}<systemPropertyVariables>{setting}</systemPropertyVariables>"
    write_modules(project, settings, core="", app="")
    project.write({table.name: "image/x-shop: file_extensions=.shop\n"})
    project.module("core").write(java_test("FirstTest", ask))
    project.module("app").write(java_test("SecondTest", ask))
    assert project.run().notes == ["ran 2 of 2 tests"]
    assert not project.selected()
    project.write({table.name: "image/x-other: file_extensions=.shop\n"})
    assert set(project.selected()) == {"FirstTest#knowsType", "SecondTest#knowsType"}


@pytest.mark.slow
def test_code_that_an_earlier_module_left_behind_justifies_no_skip(project: MavenProject) -> None:
    """The JDK keeps the first module's copy of a class, whose probes the second cannot read."""
    write_modules(project, NO_FORK, core="", app=CORE)
    rates = """package shop;
        import java.security.*;
        public class Rates extends Provider {
          Rates() { super("rates", "1", ""); }
          @Override public String getInfo() { return "5%"; }
          public static String ask() {
            Security.addProvider(new Rates());
            return Security.getProvider("rates").getInfo();
          }
        }"""
    ask = '@Test void rate() { assertEquals("5%", Rates.ask()); }'
    project.module("core").write({"main/shop/Rates.java": rates, **java_test("FirstTest", ask)})
    project.module("app").write(java_test("SecondTest", ask))
    build = project.run()
    assert (build.status, len(build.tests.passed)) == (0, 2)
    assert "an earlier module's tests left code running" in build.warning
    assert set(project.selected()) == {"SecondTest#rate"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("library", "annotation"),
    [
        ("junit:junit:4.13.2", "org.junit.Test"),
        ("org.testng:testng:7.11.0", "org.testng.annotations.Test"),
    ],
    ids=["junit4", "testng"],
)
def test_other_frameworks_in_mavens_own_jvm(
    project: MavenProject, library: str, annotation: str
) -> None:
    write_modules(project, NO_FORK + GO_ON, core="", app=CORE)
    core = project.module("core")
    core.write({CART_FILE: SHOP[CART_FILE]})
    project.module("app").edit("pom.xml", GO_ON, "")
    for module, name in (("core", "CartTest"), ("app", "AppTest")):
        jupiter = dependency(f"org.junit.jupiter:junit-jupiter:{JUNIT_VERSION}")
        project.module(module).edit("pom.xml", jupiter, dependency(library))
        source = f"""package shop;
            public class {name} {{
              @{annotation} public void small() {{ assert Cart.total(1, 1) == 6; }}
              @{annotation} public void label() {{ assert Cart.label(1).equals("1 items"); }}
            }}"""
        project.module(module).write({f"test/shop/{name}.java": source})
    check_cycle(
        project.run,
        lambda: extract_shipping(core),
        lambda: overcharge(core),
        tests={SMALL, "CartTest#label", *APP_TESTS},
        failing={SMALL, "AppTest#small"},
    )
