"""Makes, edits and builds real Gradle projects."""

import hashlib
import os
import re
import string
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from support.maven import JUNIT_VERSION
from support.processes import has_ended, wait_until
from support.project import Build, Project
from support.surefire import read_report_files
from support.winnow import Winnow, run_command

QUICK_JVM = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
PROPERTIES = f"""\
org.gradle.jvmargs=-Xmx700m {" ".join(QUICK_JVM)}
org.gradle.daemon.idletimeout=600000
org.gradle.caching=true
org.gradle.configuration-cache=true
org.gradle.warning.mode=fail
org.gradle.console=plain
org.gradle.vfs.watch=false
org.gradle.java.installations.auto-detect=false
org.gradle.java.installations.auto-download=false
"""
JUPITER = f"""
    dependencies {{
      testImplementation 'org.junit.jupiter:junit-jupiter:{JUNIT_VERSION}'
      testRuntimeOnly 'org.junit.platform:junit-platform-launcher'
    }}
    test.useJUnitPlatform()
    """


def build_file(*parts: str) -> str:
    """That of a Java library, with `parts` at its end."""
    start = f"""
    apply plugin: 'java-library'
    group = 'example'
    repositories.mavenCentral()
    tasks.withType(Test).configureEach {{ jvmArgs({list(QUICK_JVM)}) }}
    """
    return "\n".join([start, *parts])


def settings_file(*lines: str) -> str:
    """With a build cache of the project's own, so that no test is served by another."""
    cache = "buildCache.local.directory = file('.gradle/build-cache')"
    return "\n".join(["rootProject.name = 'shop'", cache, *lines])


def outcome(build: Build, task: str = ":test") -> str:
    """What Gradle did with the task: EXECUTED, UP-TO-DATE, FROM-CACHE or the like."""
    found = re.findall(rf"^> Task {task}(?: (\S+))?$", build.stdout, re.MULTILINE)
    assert found, f"{task} is not in the build"
    return str(found[-1]) or "EXECUTED"


@dataclass
class Gradle:
    """An installation with a user home, and so a daemon, of its own."""

    version: int
    program: Path
    user_home: Path

    def __post_init__(self) -> None:
        (self.user_home / "gradle.properties").write_text(PROPERTIES)

    @property
    def installation(self) -> Path:
        return self.program.resolve().parents[1]

    @property
    def variables(self) -> dict[str, str]:
        return {"GRADLE_USER_HOME": str(self.user_home), "GRADLE_OPTS": " ".join(QUICK_JVM)}

    def daemons(self) -> list[int]:
        """The process id of each daemon that was ever started."""
        logs = self.user_home.glob("daemon/*/daemon-*.out.log")
        return [int(re.split("[-.]", log.name)[1]) for log in logs]

    def stop(self) -> None:
        run_command([self.program, "--stop"], self.user_home, {**os.environ, **self.variables})
        wait_until(lambda: all(has_ended(pid) for pid in self.daemons()))

    def as_download(self) -> str:
        """Returns an address from which a wrapper believes it has fetched this installation."""
        address = "file:/gradle.zip"
        number, name = int(hashlib.md5(address.encode()).hexdigest(), 16), ""
        while number:
            number, digit = divmod(number, 36)
            name = (string.digits + string.ascii_lowercase)[digit] + name
        folder = self.user_home / "wrapper/dists/gradle" / name
        if not folder.exists():
            folder.mkdir(parents=True)
            (folder / "gradle").symlink_to(self.installation)
            (folder / "gradle.zip.ok").touch()
        return address


@dataclass
class GradleProject(Project):
    tool: Gradle

    @classmethod
    def create(cls, root: Path, winnow: Winnow, tool: Gradle) -> "GradleProject":
        project = cls(root, winnow, tool)
        project.write({"settings.gradle": settings_file(), "build.gradle": build_file(JUPITER)})
        project.git("init", "--quiet")
        return project

    def module(self, folder: str) -> "GradleProject":
        """The same helpers, for the files of a subproject, an included build or a copy."""
        return GradleProject(self.root / folder, self.winnow, self.tool)

    def run(self, *arguments: str) -> Build:
        """`winnow run -- gradle ARGUMENTS`, which are `test` if there are none."""
        return self.run_command(self.tool.program, *(arguments or ["test"]))

    def run_command(self, *command: str | Path, shard: str = "") -> Build:
        """`winnow run [--shard SHARD] -- COMMAND`."""
        options = ["--shard", shard] if shard else []
        return self._build([self.winnow.program, "run", *options, "--", *command])

    def gradle(self, *arguments: str) -> Build:
        """Gradle without winnow."""
        return self._build([self.tool.program, *(arguments or ["test"])])

    def _build(self, command: Sequence[str | Path]) -> Build:
        # Old reports stay, since deleting them would make the task out of date.
        old = self._reports()
        done = run_command([*command], self.root, self.winnow.environment(self.tool.variables))
        new = sorted(file for file, _ in self._reports() - old)
        return Build(done.returncode, done.stdout, done.stderr, read_report_files(new))

    def _reports(self) -> set[tuple[Path, int]]:
        files = self.root.glob("**/test-results/*/TEST-*.xml")
        return {(file, file.stat().st_mtime_ns) for file in files}
