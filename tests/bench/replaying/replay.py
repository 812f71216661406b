"""Reads the work folder of `winnow replay --keep-stores`, which may still be running."""

import json
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import CampaignError
from harness.baseline import Baseline
from harness.junit import FAILED, PASSED


@dataclass(frozen=True)
class Commit:
    id: str
    folder: Path

    @property
    def store(self) -> Path:
        """As the selected runs of the commits before left it."""
        return self.folder / "store"

    @property
    def is_measured(self) -> bool:
        result = self.folder / "selected.json"
        return result.exists() and not _load(result)["problem"]

    def baseline(self) -> Baseline:
        """The replay's full run, which spares one with no fault."""
        full = _load(self.folder / "full.json")
        outcomes = {each["test"]: PASSED for each in full["tests"]}
        outcomes |= {each["test"]: FAILED for each in full["tests"] if each["failed"]}
        return Baseline(outcomes, full["wall_seconds"])


@dataclass(frozen=True)
class Replay:
    repository: Path  # The .git of one of its clones.
    name: str  # Of a clone's folder.
    prefix: str  # Where in that the commands run.
    command: str
    setup: str | None
    commits: list[Commit]  # Without the starting point.


def read_replay(folder: Path) -> Replay:
    if not (folder / "replay.json").is_file():
        raise CampaignError(f"'{folder}' is not the work folder of a replay")
    manifest = _load(folder / "replay.json")
    settings = manifest["settings"]
    commits = [
        Commit(each, folder / "commits" / f"{number:03}-{each[:12]}")
        for number, each in enumerate(manifest["commits"])
    ]
    return Replay(
        repository=folder / "selected/clone" / settings["name"] / ".git",
        name=settings["name"],
        prefix=settings["folder"],
        command=shlex.join(settings["command"]),
        setup=settings["setup"],
        commits=commits[1:],
    )


def _load(file: Path) -> Any:
    return json.loads(file.read_text(encoding="utf-8"))
