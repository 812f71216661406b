"""A workspace that goes from commit to commit. Each run builds it from nothing."""

import shutil
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from .replay import Replay
from harness import CampaignError, mirror
from harness.workspace import Workspace


@dataclass(frozen=True)
class Clone(Workspace):
    replay: Replay

    @property
    def root(self) -> Path:
        return self.folder / "clone" / self.replay.name

    @property
    def project(self) -> Path:
        return self.root / self.replay.prefix

    def restore(self) -> None:
        mirror.restore(self.pristine, self.root)

    def check_out(self, commit: str) -> None:
        """Makes the commit, with the replay's set-up, what restore() goes back to."""
        # It borrows its objects, so it is small.
        without_index = shutil.ignore_patterns("index", "*.lock")
        shutil.rmtree(self.root, ignore_errors=True)
        shutil.copytree(self.replay.repository, self.root / ".git", ignore=without_index)
        self.git("-c", "core.hooksPath=/dev/null", "reset", "--quiet", "--hard", commit)
        setup = replace(self, commands=replace(self.commands, build=self.replay.setup or "true"))
        if not setup.build({"WINNOW_REPLAY_RUN": "selected"}):
            raise CampaignError(f"the set-up fails at {commit[:10]}; see {self.output}")
        mirror.restore(self.root, self.pristine)

    def git(self, *arguments: str) -> str:
        """A variable such as GIT_DIR cannot lead it to another repository."""
        command = ["git", f"--git-dir={self.root / '.git'}", f"--work-tree={self.root}", *arguments]
        folder = self.project if self.project.is_dir() else self.root
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        if done.returncode != 0:
            raise CampaignError(f"git failed: {done.stderr.decode(errors='replace').strip()}")
        return done.stdout.decode(errors="surrogateescape")
