"""Makes, edits and builds real Maven projects."""

import subprocess
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from support.surefire import Report, read_reports, report_files
from support.winnow import Finished, Variables, Winnow, run_command

JUNIT_VERSION = "5.14.4"
SUREFIRE_VERSION = "3.5.6"
# For Maven's own JVM, which is short-lived. The test JVM does not get these.
QUICK_MAVEN = {"MAVEN_OPTS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}


def dependency(coordinates: str, scope: str = "test") -> str:
    """Turns `group:artifact:version` into XML."""
    group, artifact, version = coordinates.split(":")
    return (
        f"<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
        f"<version>{version}</version><scope>{scope}</scope></dependency>"
    )


def pom(
    *,
    name: str = "shop",
    release: int = 17,
    junit: str = JUNIT_VERSION,
    dependencies: str = "",
    surefire: str = "",
    plugins: str = "",
    extra: str = "",
) -> str:
    """The pom of example:NAME:1. `surefire` is its configuration; `extra` goes in <project>."""
    return f"""\
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>{name}</artifactId>
  <version>1</version>
  {extra}
  <properties>
    <maven.compiler.release>{release}</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies>
    {dependency(f"org.junit.jupiter:junit-jupiter:{junit}")}
    {dependencies}
  </dependencies>
  <build>
    <plugins>
      <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
      <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.15.0</version></plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>{SUREFIRE_VERSION}</version>
        <configuration>{surefire}</configuration>
      </plugin>
      {plugins}
    </plugins>
  </build>
</project>
"""


@dataclass
class Build:
    """How one call of Maven ended."""

    status: int
    stdout: str
    stderr: str
    tests: Report


@dataclass
class MavenProject:
    """In paths, `main/` and `test/` stand for Maven's source or resource folders."""

    root: Path
    winnow: Winnow

    @classmethod
    def create(cls, root: Path, winnow: Winnow) -> "MavenProject":
        project = cls(root, winnow)
        project.write({"pom.xml": pom(), ".gitignore": "target/\n"})
        project.git("init", "--quiet")
        return project

    def module(self, folder: str) -> "MavenProject":
        """The same helpers, for the files of one module."""
        return MavenProject(self.root / folder, self.winnow)

    def path(self, name: str) -> Path:
        part, _, rest = name.partition("/")
        if part not in ("main", "test"):
            return self.root / name
        return self.root / "src" / part / ("java" if rest.endswith(".java") else "resources") / rest

    def write(self, files: Mapping[str, str]) -> None:
        """Writes each text less its common indentation and leading blank lines."""
        for name, text in files.items():
            self.path(name).parent.mkdir(parents=True, exist_ok=True)
            self.path(name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")

    def edit(self, name: str, old: str, new: str, count: int = 1) -> None:
        """Replaces `old`, which must occur `count` times."""
        text = self.path(name).read_text(encoding="utf-8")
        assert text.count(old) == count, f"{old!r} occurs {text.count(old)} times in {name}"
        self.path(name).write_text(text.replace(old, new), encoding="utf-8")

    def git(self, *arguments: str) -> str:
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        command = ["git", *identity, "-c", "commit.gpgsign=false", *arguments]
        return subprocess.check_output(command, cwd=self.root, text=True).strip()

    def commit(self, message: str = "Change") -> str:
        """Commits everything and returns the commit's id."""
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", message)
        return self.git("rev-parse", "HEAD")

    def run(self, *arguments: str, all_tests: bool = False, env: Variables | None = None) -> Build:
        """`winnow run [--all] -- mvn ARGUMENTS`, which are `test` if there are none."""
        wrapper = [str(self.winnow.program), "run", *(["--all"] if all_tests else []), "--"]
        return self._build(wrapper, arguments, env)

    def maven(self, *arguments: str, env: Variables | None = None) -> Build:
        """The same without winnow."""
        return self._build([], arguments, env)

    def ask(self, *arguments: str) -> Finished:
        """`winnow ARGUMENTS`, typed in the project's folder."""
        return self.winnow(*arguments, cwd=self.root, env=QUICK_MAVEN)

    def _build(
        self, wrapper: list[str], arguments: tuple[str, ...], env: Variables | None
    ) -> Build:
        for stale in report_files(self.root):
            stale.unlink()
        maven = ["mvn", "--batch-mode", "--no-transfer-progress", *(arguments or ["test"])]
        environment = self.winnow.environment({**QUICK_MAVEN, **(env or {})})
        done = run_command([*wrapper, *maven], self.root, environment)
        return Build(done.returncode, done.stdout, done.stderr, read_reports(self.root))
