"""Makes and edits projects, however they are built."""

import json
import subprocess
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from support.surefire import Report
from support.winnow import Finished, Variables, Winnow


@dataclass
class Build:
    """How one run of the tests ended."""

    status: int
    stdout: str
    stderr: str
    tests: Report

    @property
    def notes(self) -> list[str]:
        """What winnow printed. Maven may leave an escape sequence before it."""
        lines = self.stderr.splitlines()
        return [line.partition("winnow: ")[2] for line in lines if "winnow: " in line]

    @property
    def warning(self) -> str:
        """The one line that winnow printed, which must be a warning."""
        (note,) = self.notes
        assert note.startswith("warning: ")
        return note


@dataclass
class Project:
    """In paths, `main/` and `test/` stand for Maven's source or resource folders."""

    root: Path
    winnow: Winnow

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

    def ask(self, *arguments: str, env: Variables | None = None) -> Finished:
        """`winnow ARGUMENTS`, typed in the project's folder."""
        return self.winnow(*arguments, cwd=self.root, env=env)

    def selected(self, env: Variables | None = None) -> dict[str, Any]:
        """The decisions of `winnow select` to run a test, by `SimpleClassName#method`."""
        done = self.ask("select", "--format", "json", env=env)
        assert done.returncode == 0, done.stderr
        decisions = json.loads(done.stdout)["decisions"]
        return {each["test"].rpartition(".")[2]: each for each in decisions if each["run"]}
