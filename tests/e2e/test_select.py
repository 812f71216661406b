"""What `winnow select` cannot know without a JVM, it never leaves out."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from support.plain import PlainProject

NOTHING_TO_RUN = 10
POM = """
    <project>
      <parent><artifactId>base</artifactId><relativePath>../base</relativePath></parent>
      <name>S&oslash;ren's</name>
      <properties><argLine>${env.SHOP_FLAGS} @${project.basedir}/flags.txt</argLine></properties>
      <profiles><profile>
        <activation><file><exists>${basedir}/FAST</exists></file></activation>
      </profile></profiles>
    </project>
    """
BUILD = {
    "pom.xml": POM,
    "flags.txt": "-ea",
    "../base/pom.xml": "<project><artifactId>base</artifactId></project>",
    "bom/pom.xml": "<project/>",
    "settings.gradle.kts": 'includeBuild("logic")\nincludeBuild("../platform")',
    "build.gradle": 'apply from: "$rootDir/../common.gradle"\nSystem.getenv("SHOP_MODE")',
    "../common.gradle": "// common",
    "../platform/build.gradle": "// platform",
    "logic/build.gradle.kts": "plugins { `kotlin-dsl` }",
    "logic/src/main/kotlin/Tests.kt": "// logic",
    "buildSrc/src/main/groovy/Tests.groovy": "// logic",
    "gradle/test.versions.toml": "[versions]",
}
NEW_FILES = [
    *(".mvn/jvm.config", ".mvn/extensions.xml", ".mvn/wrapper/maven-wrapper.properties"),
    *("gradle.properties", "gradle/wrapper/gradle-wrapper.properties", "gradle.lockfile"),
    *("late/build.gradle.kts", "src/modules/late/pom.xml", ".java-version", "FAST"),
    *("../home/.mavenrc", "../home/.m2/settings.xml", "../gradle-home/init.d/all.gradle"),
]
IDLE_FILES = ["README.md", "src/test/fixture/pom.xml", "target/pom.properties", "tool/run.sh"]


@contextmanager
def edited(path: Path, addition: str = " ") -> Iterator[None]:
    old = path.read_text() if path.exists() else None
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text((old or "") + addition)
    yield
    path.unlink()
    if old is not None:
        path.write_text(old)


def left_out(project: PlainProject, env: Mapping[str, str] | None = None) -> tuple[int, list[str]]:
    """The status of --exit-code, and the patterns for the console launcher."""
    done = project.ask("select", "--format", "console", "--exit-code", env=env)
    return done.returncode, [line.partition("=")[2] for line in done.stdout.splitlines()]


def test_a_changed_build_leaves_nothing_out(plain: PlainProject, tmp_path: Path) -> None:
    env = {"HOME": str(tmp_path / "home"), "GRADLE_USER_HOME": str(tmp_path / "gradle-home")}
    plain.add("class CartTest { @Test void works() {} }")
    plain.compile().write(BUILD)
    assert plain.run(env=env).status == 0

    def check_doubt(subject: str, more: Mapping[str, str] | None = None) -> None:
        (decision,) = plain.selected({**env, **(more or {})}).values()
        assert decision["cause"] == "environment" and subject in decision["reason"]
        assert left_out(plain, {**env, **(more or {})}) == (0, [])

    for name in [*BUILD, *NEW_FILES]:
        with edited(plain.path(name)):
            check_doubt(name.removeprefix("../"))
    for name in IDLE_FILES:
        with edited(plain.path(name)):
            assert left_out(plain, env)[0] == NOTHING_TO_RUN

    for key in "SHOP_FLAGS SHOP_MODE ORG_GRADLE_PROJECT_fast MAVEN_ARGS JAVA_HOME TZ CI".split():
        check_doubt(key, {key: "other"})
    path = f"{tmp_path}/bin:{os.environ['PATH']}"
    assert left_out(plain, {**env, "SHOP": "1", "PATH": path})[0] == NOTHING_TO_RUN
    for program in ("java", "mvn", "gradle"):
        with edited(tmp_path / "bin" / program):
            (tmp_path / "bin" / program).chmod(0o755)
            check_doubt(f"{program} on the PATH", {"PATH": path})

    # The edit may have come too late for the build to read it.
    edit_and_test = ["sh", "-c", 'echo >>flags.txt; "$@"', "sh", *map(str, plain.command())]
    assert plain.ask("run", "--", *edit_and_test, env=env).returncode == 0
    check_doubt("flags.txt changed")

    plain.write({"gradle/test.versions.toml": '[versions]\nguava = "33.+"'})
    plain.run(env=env)
    check_doubt("leaves the version of a dependency open")


def test_a_run_that_never_ended_leaves_nothing_out(plain: PlainProject) -> None:
    """It leaves what an older winnow did: records and a launch, but nothing of the build."""
    plain.add("class CartTest { @Test void works() {} }")
    test_and_kill = ["sh", "-c", '"$@"; kill -9 $PPID', "sh", *map(str, plain.compile().command())]
    plain.ask("run", "--", *test_and_kill, env={"TMPDIR": str(plain.root)})
    assert "the build of its suite" in plain.selected()["CartTest#works"]["reason"]
    assert left_out(plain) == (0, [])


def test_unknown_tests_are_never_left_out(plain: PlainProject) -> None:
    plain.add(
        "class CartTest { @Test void works() {} }",
        "abstract class Base { @Nested class Inner { @Test void inherited() {} } }",
        "class HeirTest extends Base {}",
        """@TestInstance(TestInstance.Lifecycle.PER_CLASS)
        class SharedTest { @Test void first() {} @Test void second() {} }""",
    )
    plain.record()
    families = [rf"shop\.{name}(\$.*)?" for name in ("Base", "CartTest", "HeirTest", "SharedTest")]
    assert left_out(plain) == (NOTHING_TO_RUN, families)

    service = plain.path("out/META-INF/services/org.junit.platform.engine.TestEngine")
    with edited(service, "# Finds tests in files.\nshop.FileEngine\n"):
        status, patterns = left_out(plain)
        assert (status, [each for each in patterns if r"\x{23}" not in each]) == (0, [])
    with edited(plain.path("module/src/test/java/CartTest.java")):
        assert left_out(plain) == (0, [each for each in families if "CartTest" not in each])

    plain.add("class LateTest extends Base {}")
    plain.change("SharedTest", "@Test void first", "@Test void third() {} @Test void first")
    plain.add("""
        @org.junit.platform.commons.annotation.Testable
        @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
        @interface Rule {}""")
    plain.add("class RulesTest { @Rule static Object holds; }")
    assert plain.compile().selected()["Base$Inner#inherited"]["reason"].endswith("shop.LateTest")
    assert left_out(plain) == (0, [families[1]])
    assert "RulesTest" not in plain.ask("select", "--format", "surefire").stdout


def test_what_has_not_been_built_leaves_nothing_out(plain: PlainProject) -> None:
    plain.add("class CartTest { @Test void works() {} }")
    plain.write({"test/shop/Bean.java": "package shop; class Bean {}"})
    plain.write({"test/rates.txt": "1", "target/test-classes/rates.txt": "1"})
    shutil.copytree(
        plain.compile().path("out"), plain.path("target/test-classes"), dirs_exist_ok=True
    )
    command = [str(each).replace("out:", "target/test-classes:") for each in plain.command()]
    assert plain.ask("run", "--", *command, "class:shop.CartTest").returncode == 0
    assert left_out(plain)[0] == NOTHING_TO_RUN

    plain.write({"test/rates.txt": "2"})
    assert "rates.txt has not been built" in plain.selected()["CartTest#works"]["reason"]
    plain.write({"target/test-classes/rates.txt": "2"})
    assert left_out(plain)[0] == NOTHING_TO_RUN
    plain.path("test/shop/Bean.java").unlink()
    assert "Bean.java has not been built" in plain.selected()["CartTest#works"]["reason"]


def test_a_filter_passes_over_the_other_tools_suites(plain: PlainProject) -> None:
    plain.add("class CartTest { @Test void works() {} }")
    for folder in ("target/test-classes", "build/classes/java/test"):
        shutil.copytree(plain.compile().path("out"), plain.path(folder))
        command = [str(each).replace("out:", f"{folder}:") for each in plain.command()]
        assert plain.ask("run", "--", *command, "class:shop.CartTest").returncode == 0
    shutil.rmtree(plain.path("build"))
    assert plain.ask("select", "--format", "surefire", "--exit-code").returncode == NOTHING_TO_RUN
    refused = plain.ask("select", "--format", "gradle")
    assert (refused.returncode, refused.stdout) == (6, "")


def test_a_test_is_judged_in_each_way_that_it_is_run(plain: PlainProject) -> None:
    plain.add(
        """class ModeTest {
          static int first() { return 1; }
          @Test void either() { assertEquals(1, Boolean.getBoolean("first") ? first() : 1); }
        }"""
    )
    java, *rest = map(str, plain.compile().command())
    twice = ["sh", "-c", '"$0" -Dfirst=true "$@"; "$0" "$@"', java, *rest]
    assert plain.ask("run", "--", *twice).returncode == 0
    assert not plain.selected()
    plain.change("ModeTest", "return 1", "return 2")
    assert set(plain.compile().selected()) == {"ModeTest#either"}


def test_with_no_record_every_filter_is_empty(plain: PlainProject) -> None:
    plain.root.mkdir()
    assert left_out(plain) == (0, [])
    lines = plain.ask("select", "--format", "surefire").stdout.splitlines()
    assert [line for line in lines if not line.startswith("#")] == []
    assert "add('" not in plain.ask("select", "--format", "gradle").stdout
