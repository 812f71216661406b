"""Projects that plain javac builds and a small launcher runs, for when Maven is not the point."""

import re
import shutil
import subprocess
import textwrap
from dataclasses import dataclass, field, replace
from pathlib import Path

from support.jars import Jars
from support.project import Build, Project
from support.surefire import Report
from support.winnow import Variables, run_command

QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
JDK_IMPORTS = "import java.io.*;\nimport java.nio.file.*;\nimport java.util.*;\n"


@dataclass(frozen=True)
class Framework:
    """How tests are written and started."""

    libraries: tuple[str, ...]  # Of LIBRARIES.
    launcher: str  # Of LAUNCHERS.
    imports: tuple[str, ...]

    def on(self, *libraries: str) -> "Framework":
        """The same with other jars, such as those of another version."""
        return replace(self, libraries=libraries)

    def through_platform(self, *engine: str) -> "Framework":
        return replace(self, libraries=("junit", *self.libraries, *engine), launcher="Launch")

    def source(self, text: str) -> tuple[str, str]:
        """The path and content of a file in package shop, which is named by its first class."""
        name = re.search(r"\b(?:class|interface) (\w+)", text)
        assert name
        imports = "".join(f"import {each}.*;\n" for each in self.imports)
        return (
            f"test/{name[1]}.java",
            f"package shop;\n{JDK_IMPORTS}{imports}{textwrap.dedent(text)}",
        )


JUPITER = Framework(
    ("junit",), "Launch", ("static org.junit.jupiter.api.Assertions", "org.junit.jupiter.api")
)
JUNIT4 = Framework(
    ("junit4",),
    "LaunchJunit4",
    ("static org.junit.Assert", "org.junit", "org.junit.runner", "org.junit.runners"),
)
TESTNG = Framework(
    ("testng",),
    "LaunchTestNg",
    ("static org.testng.Assert", "org.testng", "org.testng.annotations"),
)


@dataclass
class PlainProject(Project):
    jars: Jars
    libraries: list[str] = field(default_factory=list)  # Of LIBRARIES, beside the framework.
    java: str | Path = "java"
    flags: list[str] = field(default_factory=list)
    framework: Framework = JUPITER

    def add(self, *sources: str) -> None:
        """Writes each as test/NAME.java, by its first class: in package shop, with imports."""
        self.write(dict(map(self.framework.source, sources)))

    def change(self, name: str, old: str, new: str) -> None:
        """Edits the class `name`."""
        self.edit(f"test/{name}.java", old, new)

    def compile(self) -> "PlainProject":
        shutil.rmtree(self.root / "out", ignore_errors=True)
        options = [*(f"-J{flag}" for flag in QUICK_JVM), "-proc:none", "-nowarn", "--release", "8"]
        sources = sorted(self.root.glob("src/**/*.java"))
        call = ["javac", *options, "-cp", self._class_path(), "-d", "out", *sources]
        subprocess.check_call(call, cwd=self.root)
        return self

    def command(self, *selectors: str) -> list[str | Path]:
        main = ["-cp", self._class_path(), self.framework.launcher]
        return [self.java, *QUICK_JVM, *self.flags, *main, *selectors]

    def run(self, *selectors: str, env: Variables | None = None) -> Build:
        """Runs the tests under winnow, as they were last compiled."""
        call = [self.winnow.program, "run", "--", *self.command(*selectors)]
        done = run_command(call, self.root, self.winnow.environment(env))
        return Build(done.returncode, done.stdout, done.stderr, _read_report(done.stdout))

    def record(self, env: Variables | None = None) -> Build:
        """Compiles, and runs every test, which must pass with no warning."""
        build = self.compile().run(env=env)
        count = len(build.tests.ran)
        assert (build.status, build.tests.skipped) == (0, {})
        assert build.notes == [f"ran {count} of {count} test{'s' if count > 1 else ''}"]
        return build

    def _class_path(self) -> str:
        jars = self.jars.of(*self.framework.libraries, *self.libraries)
        return ":".join(map(str, ["out", *jars, self.jars.launcher(self.framework.launcher)]))


def _read_report(output: str) -> Report:
    report = Report()
    for test, outcome, reason in re.findall(r"^test shop\.(\S+) (\w+) ?(.*)$", output, re.M):
        if outcome == "SKIPPED":
            report.skipped[test] = reason
        else:
            report.ran.add(test)
        if outcome == "FAILED":
            report.failed.add(test)
    return report
