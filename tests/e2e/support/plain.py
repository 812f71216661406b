"""Projects that plain javac builds and Launch.java runs, for when Maven is not the point."""

import re
import shutil
import subprocess
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

from support.jars import Jars
from support.project import Build, Project
from support.surefire import Report
from support.winnow import Variables, run_command

QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
IMPORTS = """\
import static org.junit.jupiter.api.Assertions.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import org.junit.jupiter.api.*;
"""


@dataclass
class PlainProject(Project):
    jars: Jars
    libraries: list[str] = field(default_factory=list)  # Of LIBRARIES, beside JUnit.
    java: str | Path = "java"
    flags: list[str] = field(default_factory=list)

    def add(self, *sources: str) -> None:
        """Writes each as test/NAME.java, by its first class: in package shop, with IMPORTS."""
        for source in sources:
            name = re.search(r"\b(?:class|interface) (\w+)", source)
            assert name
            text = f"package shop;\n{IMPORTS}{textwrap.dedent(source)}"
            self.write({f"test/{name[1]}.java": text})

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
        return [self.java, *QUICK_JVM, *self.flags, "-cp", self._class_path(), "Launch", *selectors]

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
        return ":".join(["out", *map(str, self.jars.of("junit", *self.libraries))])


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
