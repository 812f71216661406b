"""Calls the `winnow` command."""

import json
import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TIME_LIMIT_SECONDS = 300
# For Maven's own JVM, which is short-lived. The test JVM does not get these.
QUICK_MAVEN = {"MAVEN_OPTS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}

Finished = subprocess.CompletedProcess[str]
Variables = Mapping[str, str]


@dataclass
class Winnow:
    binaries: Path
    home: Path

    @property
    def program(self) -> Path:
        return self.binaries / "winnow"

    def environment(self, extra: Variables | None = None) -> dict[str, str]:
        return {**os.environ, **QUICK_MAVEN, "WINNOW_HOME": str(self.home), **(extra or {})}

    def __call__(
        self, *arguments: str | Path, cwd: Path | None = None, env: Variables | None = None
    ) -> Finished:
        """Runs `winnow ARGUMENTS`, whatever its exit status. `env` adds to the environment."""
        return run_command([self.program, *arguments], cwd, self.environment(env))

    def json(self, query: str, *arguments: str | Path, cwd: Path | None = None) -> Any:
        """Returns the answer of a query that must succeed."""
        done = self(query, "--format", "json", *arguments, cwd=cwd)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def stop(self) -> None:
        self("stop")


def run_command(command: list[str | Path], cwd: Path | None, env: Variables) -> Finished:
    """Also prints the output, which pytest shows if the test fails."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=TIME_LIMIT_SECONDS,
        check=False,
    )
    print("$", *command, f"(exit status {done.returncode})\n{done.stdout}{done.stderr}")
    return done
