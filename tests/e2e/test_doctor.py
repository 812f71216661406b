"""`winnow doctor`: what it finds, what it advises, and that it changes nothing."""

import json
from pathlib import Path
from typing import Any

import pytest

from support.maven import pom
from support.plain import PlainProject
from support.project import Project
from support.winnow import Variables, Winnow

PROBLEM_FOUND = 11


def examine(project: Project, env: Variables | None = None) -> list[Any]:
    done = project.ask("doctor", "--format", "json", env=env)
    answer = json.loads(done.stdout)
    problems = [each for each in answer["checks"] if each["status"] == "problem"]
    assert (done.returncode, answer["ok"]) == ((PROBLEM_FOUND, False) if problems else (0, True))
    assert all(each["advice"] for each in answer["checks"] if each["status"] != "ok")
    return list(answer["checks"])


def found(checks: list[Any], topic: str, status: str = "ok") -> str:
    return "\n".join(c["found"] for c in checks if (c["topic"], c["status"]) == (topic, status))


def contents(folder: Path) -> dict[Path, bytes]:
    """All but LMDB's table of readers."""
    files = [each for each in folder.rglob("*") if each.is_file() and each.name != "lock.mdb"]
    return {file: file.read_bytes() for file in files}


@pytest.fixture
def shop(tmp_path: Path, winnow: Winnow) -> Project:
    project = Project(tmp_path / "shop", winnow)
    project.write({"pom.xml": pom(), "jdk/bin/java": "", "jdk/release": 'JAVA_VERSION="21.0.4"'})
    return project


def test_before_the_first_run(shop: Project) -> None:
    shop.write(
        {
            "gradlew": "#!/bin/sh\ntouch started",
            "build.gradle": "testImplementation 'org.testng:testng:7.10.2'",
            "gradle/wrapper/gradle-wrapper.properties": "distributionUrl=x/gradle-8.14.3-bin.zip",
            ".winnow.yml": "always-run: '*IT'",
        }
    )
    shop.path("gradlew").chmod(0o755)
    before = contents(shop.root)
    checks = examine(shop, {"JAVA_HOME": str(shop.path("jdk"))})
    assert {each["status"] for each in checks} == {"ok"}
    assert found(checks, "jdk").startswith("Java 21.0.4 at ")
    for tool in ("Maven 3.", "Surefire 3.", "Gradle 8.14.3, by the wrapper gradlew"):
        assert tool in found(checks, "build")
    assert found(checks, "framework").splitlines() == [
        "JUnit Jupiter, named in pom.xml",
        "TestNG, named in build.gradle",
    ]
    assert found(checks, "configuration") == ".winnow.yml, with 1 rule"
    assert found(checks, "daemon").startswith("not running")
    assert "-> start with 'winnow run -- mvn test'" in shop.ask("doctor").stdout
    assert contents(shop.root) == before and not shop.winnow.home.exists()


@pytest.mark.parametrize(
    ("files", "env", "topic", "text"),
    [
        ({"jdk/release": 'JAVA_VERSION="1.7.0_80"'}, {"JAVA_HOME": "jdk"}, "jdk", "Java 1.7.0_80"),
        ({}, {"JAVA_HOME": "gone"}, "jdk", "has no bin/java"),
        ({}, {"JAVA_HOME": "", "PATH": "gone"}, "jdk", "no java is on the PATH"),
        ({}, {"PATH": "gone"}, "build", "no mvn is on the PATH"),
        ({"mvnw": "exit"}, {"PATH": "gone"}, "build", "mvnw is not executable"),
        ({"pom.xml": "<project>\n</pom>"}, {}, "build", "pom.xml:2: mismatched tag"),
        ({".winnow.yml": "ignor: {}"}, {}, "configuration", ".winnow.yml:1: unknown key"),
        ({"home/store/data.mdb": "?" * 20000}, {"WINNOW_HOME": "home"}, "store", "home/store"),
        ({}, {"WINNOW_HOME": "pom.xml/home"}, "store", "cannot be made"),
        ({}, {"TMPDIR": "gone"}, "recorder", "cannot make its folder"),
        ({}, {"WINNOW_DAEMON": "gone"}, "daemon", "cannot run 'gone'"),
        ({}, {"WINNOW_TIMEOUT": "soon"}, "daemon", "WINNOW_TIMEOUT"),
    ],
)
def test_problems(
    shop: Project, files: dict[str, str], env: dict[str, str], topic: str, text: str
) -> None:
    shop.write(files)
    assert text in found(examine(shop, env), topic, "problem")


def test_warnings_about_a_pom(shop: Project) -> None:
    settings = "<skipTests>true</skipTests><excludesFile>slow</excludesFile>"
    settings += "<excludedEnvironmentVariables>JAVA_TOOL_OPTIONS</excludedEnvironmentVariables>"
    shop.write({"pom.xml": pom(surefire=settings, surefire_version="2.19")})
    warnings = found(examine(shop), "build", "warning")
    for text in ("Surefire 2.19", "skip its tests", "excludes file", "JAVA_TOOL_OPTIONS"):
        assert text in warnings


def test_what_the_last_run_saw(plain: PlainProject) -> None:
    plain.add("""
        class CartTest {
          @Test void works() throws Exception { Runtime.getRuntime().exec("true"); }
        }""")
    plain.record()
    plain.run()
    checks = examine(plain)
    assert found(checks, "last run").endswith("ran 1 of 1 tests in 1 JVM")
    assert "CartTest#works: it starts the program true" in found(checks, "last run", "warning")
    assert found(checks, "framework").startswith("JUnit Jupiter 5.")
    assert "is running" in found(checks, "daemon") and "2 records" in found(checks, "store")
    assert "as it was" in found(checks, "select")

    def leave(file: str) -> list[Any]:
        plain.ask("run", "sh", "-c", f'echo "the cause" >"${{JAVA_TOOL_OPTIONS##*=}}/{file}"')
        return examine(plain)

    assert found(leave("warnings"), "last run", "problem").endswith("warning: the cause")
    assert ", the cause" in found(leave("notes"), "last run", "warning")
    assert found(leave("nothing"), "last run", "problem").endswith("saw no test JVM")

    plain.winnow.stop()
    plain.write({".java-version": "21"})
    before = contents(plain.winnow.home)
    assert ".java-version is new" in found(examine(plain), "select", "warning")
    assert contents(plain.winnow.home) == before
