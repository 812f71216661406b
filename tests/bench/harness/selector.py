"""Asks winnow, always from the store that it recorded with no change."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import CampaignError
from .junit import SKIPPED, Outcomes
from .workspace import Workspace

QUERY_LIMIT_SECONDS = 600


@dataclass(frozen=True)
class Selector:
    workspace: Workspace
    program: str

    @property
    def _home(self) -> Path:
        return self.workspace.folder / "home"

    @property
    def _recorded_home(self) -> Path:
        return self.workspace.folder / "recorded-home"

    def record(self, anew: bool = False) -> None:
        """Runs every test under winnow, unless the work folder's store will do."""
        if self._recorded_home.exists():
            if not anew:
                return
            shutil.rmtree(self._recorded_home)
        self._clear_home()
        self.workspace.restore()
        if not self.run(None):
            raise CampaignError(f"no test ran under winnow; see {self.workspace.output}")
        self.stop()
        self._home.rename(self._recorded_home)

    def reset(self) -> None:
        self._clear_home()
        shutil.copytree(self._recorded_home, self._home, ignore=_special_files)

    def stop(self) -> None:
        self._call("stop")

    def ask(self, query: str, *arguments: str) -> Any:
        """The answer as JSON."""
        done = self._call(query, "--format", "json", *arguments)
        if done.returncode != 0:
            raise CampaignError(f"winnow {query} failed: {done.stderr.strip()}")
        return json.loads(done.stdout)

    def decisions(self, *options: str) -> list[dict[str, Any]]:
        return list(self.ask("select", *options)["decisions"])

    def run(self, limit: float | None) -> Outcomes:
        """Runs the tests under winnow."""
        return self.workspace.test(None, limit, self._wrapper())

    def always_selected(self, tests: set[str]) -> dict[str, list[str]]:
        """Those of `tests` that winnow selects though nothing changed, by cause."""
        self.workspace.restore()
        self.reset()
        decisions = {each["test"]: each for each in self.decisions()}
        if all(decisions[test]["run"] for test in tests & decisions.keys()):
            raise CampaignError("winnow skips no test even with no change, so none can be missed")
        causes: dict[str, list[str]] = {}
        for test in sorted(tests):
            decision = decisions.get(test, {"run": True, "cause": "not recorded"})
            if decision["run"]:
                causes.setdefault(decision["cause"], []).append(test)
        return causes

    def skipped(self, *options: str) -> set[str]:
        """A test that several suites have is skipped if any of them skips it."""
        return {each["test"] for each in self.decisions(*options) if not each["run"]}

    def skipped_by_run(self, tests: set[str], limit: float) -> set[str]:
        """Those of `tests` that a real run skips. For those it never gets to, select answers."""
        planned = self.skipped()
        outcomes = self.run(limit)
        reported = {test for test, outcome in outcomes.items() if outcome == SKIPPED}
        return tests & (reported | (planned - outcomes.keys()))

    def _wrapper(self, *options: str) -> list[str]:
        return ["env", f"WINNOW_HOME={self._home}", self.program, "run", *options, "--"]

    def _clear_home(self) -> None:
        if self._home.exists():
            self.stop()
            shutil.rmtree(self._home)

    def _call(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.program, *arguments],
            cwd=self.workspace.project,
            env={**os.environ, "WINNOW_HOME": str(self._home)},
            capture_output=True,
            text=True,
            timeout=QUERY_LIMIT_SECONDS,
            check=False,
        )


def _special_files(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if (Path(folder) / name).is_socket()]
