"""The copy of the project that is changed, and the user's commands that run there."""

import contextlib
import os
import shlex
import shutil
import signal
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import CampaignError, mirror
from .junit import Outcomes, read_outcomes

BUILD_LIMIT_SECONDS = 1800


@dataclass(frozen=True)
class Commands:
    build: str
    test: str
    test_some: str | None  # With {tests} in it.
    reports: str  # A glob.


@dataclass(frozen=True)
class Workspace:
    folder: Path
    commands: Commands

    @property
    def project(self) -> Path:
        return self.folder / "project"

    @property
    def pristine(self) -> Path:
        """The project as it was when it had been built, with no change."""
        return self.folder / "pristine"

    @property
    def output(self) -> Path:
        """Of the last command."""
        return self.folder / "output.log"

    def create(self, original: Path) -> None:
        if self.pristine.exists():
            return
        mirror.restore(original, self.project)
        if not self.build({}):
            raise CampaignError(f"the project does not build as it is; see {self.output}")
        self._delete_reports()
        partial = self.folder / "pristine.partial"
        shutil.copytree(self.project, partial, symlinks=True, dirs_exist_ok=True)
        partial.rename(self.pristine)

    def restore(self) -> None:
        """Also undoes whatever the tests did to the project's files."""
        mirror.restore(self.pristine, self.project)

    def build(self, variables: Mapping[str, str]) -> bool:
        return self._run(["sh", "-c", self.commands.build], BUILD_LIMIT_SECONDS, variables)

    def changed_files(self) -> set[str] | None:
        return mirror.changed_files(self.pristine, self.project)

    def test(
        self, tests: Iterable[str] | None, limit: float | None, wrapper: Sequence[str] = ()
    ) -> Outcomes:
        """Runs these classes or methods, or all for None. What did not finish has no outcome."""
        command = self.commands.test
        if tests is not None:
            assert self.commands.test_some
            listing = self.folder / "tests.txt"
            listing.write_text("".join(f"{test}\n" for test in sorted(tests)), encoding="utf-8")
            command = self.commands.test_some.replace("{tests}", shlex.quote(str(listing)))
        self._delete_reports()
        self._run([*wrapper, "sh", "-c", command], limit, {})
        return read_outcomes(self.project.glob(self.commands.reports))

    def _delete_reports(self) -> None:
        for report in self.project.glob(self.commands.reports):
            report.unlink()

    def _run(self, command: list[str], limit: float | None, variables: Mapping[str, str]) -> bool:
        """Returns whether it succeeded in time. Nothing of its process group outlives it."""
        with self.output.open("wb") as output:
            process = subprocess.Popen(
                command,
                cwd=self.project,
                env={**os.environ, **variables},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        try:
            return process.wait(limit) == 0
        except subprocess.TimeoutExpired:
            return False
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
