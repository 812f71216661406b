"""What a work folder keeps: the commands, each trial with its files, and winnow's answers."""

import fcntl
import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from harness import CampaignError, mirror
from harness.log import append_entry, read_entries
from harness.workspace import Commands, Workspace


@dataclass
class Trial:
    name: str
    kind: str
    form: str
    file: str
    line: int
    description: str
    compiled: bool = False
    untested: bool = False  # It compiled, and its tests are put off.
    removed: list[str] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)  # Of the tests that pass with no change.
    unfinished: list[str] = field(default_factory=list)  # After a hang or a crash.
    seconds: dict[str, float] = field(default_factory=dict)

    @property
    def harmful(self) -> bool:
        return bool(self.broken or self.unfinished)

    @property
    def harmless(self) -> bool:
        return self.compiled and not self.untested and not self.harmful


@dataclass
class Answer:
    """What winnow made of a trial. The counts leave out the tests that always run."""

    name: str
    untested: bool  # Then no miss could show, and the answer lapses once the trial breaks a test.
    tests: int
    always: int
    selected: int
    selected_without_proofs: int | None
    causes: dict[str, int]  # Of the selected tests.
    example: str  # One test with the commonest cause, and winnow's reason.
    misses: list[str]
    undecided: list[str]  # Skipped, never reached by a run that hung, and not to be run alone.
    seconds: dict[str, float]


@dataclass(frozen=True)
class Settings:
    """Those that later stages need, and those that a resumed campaign must keep."""

    commands: Commands
    grace: float
    seed: int


@dataclass(frozen=True)
class WorkFolder:
    path: Path

    @property
    def pristine(self) -> Path:
        return self.path / "pristine"

    @contextmanager
    def lock(self, stage: str) -> Iterator[None]:
        """Two processes at one stage would change each other's copy of the project."""
        with (self.path / f"{stage}.lock").open("w") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise CampaignError(f"another '{stage}' is using '{self.path}'") from None
            yield

    def settings(self) -> Settings:
        file = self.path / "settings.json"
        if not file.exists():
            raise CampaignError(f"'{self.path}' is not the work folder of a campaign")
        saved = json.loads(file.read_text(encoding="utf-8"))
        return Settings(Commands(**saved.pop("commands")), **saved)

    def save_settings(self, settings: Settings) -> None:
        if self.trials() and (seed := self.settings().seed) != settings.seed:
            raise CampaignError(f"'{self.path}' has the seed {seed}; give another its own folder")
        (self.path / "settings.json").write_text(json.dumps(asdict(settings)), encoding="utf-8")

    def asking_workspace(self) -> Workspace:
        """Another copy of the project, so that winnow can be asked while trials go on."""
        workspace = Workspace(self.path / "asking", self.settings().commands)
        workspace.folder.mkdir(exist_ok=True)
        if not workspace.pristine.is_symlink():
            workspace.pristine.symlink_to("../pristine")
        return workspace

    def trials(self) -> dict[str, Trial]:
        """Here and in the answers, a later line replaces one of the same name."""
        log = self.path / "trials.jsonl"
        return {each.name: each for each in read_entries(log, Trial)} if log.exists() else {}

    def answers(self) -> dict[str, Answer]:
        log = self.path / "answers.jsonl"
        last = {each.name: each for each in read_entries(log, Answer)} if log.exists() else {}
        harmful = {name for name, trial in self.trials().items() if trial.harmful}
        return {
            name: each for name, each in last.items() if not (each.untested and name in harmful)
        }

    def add_trial(self, trial: Trial) -> None:
        append_entry(self.path / "trials.jsonl", trial)

    def add_answer(self, answer: Answer) -> None:
        append_entry(self.path / "answers.jsonl", answer)

    def late_passes(self, trial: Trial) -> set[str]:
        """Those of its unfinished tests that have passed since."""
        file = self._files_of(trial).with_suffix(".passed")
        return set(file.read_text(encoding="utf-8").splitlines()) if file.exists() else set()

    def add_late_passes(self, trial: Trial, tests: set[str]) -> None:
        with self._files_of(trial).with_suffix(".passed").open("a", encoding="utf-8") as file:
            file.writelines(f"{test}\n" for test in sorted(tests))

    def keep_files(self, trial: Trial, project: Path) -> None:
        """Keeps what the refactoring and the build did, with the times that winnow looks at."""
        written, trial.removed = mirror.touched_files(self.pristine, project)
        kept = self._files_of(trial)
        shutil.rmtree(kept, ignore_errors=True)
        kept.mkdir(parents=True)
        for name in written:
            (kept / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(project / name, kept / name)

    def lay_out(self, trial: Trial, project: Path) -> None:
        """Makes a folder the project as it was when the trial had been built."""
        mirror.restore(self.pristine, project)
        for name in trial.removed:
            (project / name).unlink()
        shutil.copytree(self._files_of(trial), project, dirs_exist_ok=True)

    def lay_out_all(self, trials: Iterable[Trial], project: Path) -> None:
        """For running tests, not for asking winnow. No two of them may change one file."""
        mirror.restore(self.pristine, project)
        for trial in trials:
            for name in self.changed_by(trial):
                if name in trial.removed:
                    (project / name).unlink()
                else:
                    (project / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy2(self._files_of(trial) / name, project / name)

    def changed_by(self, trial: Trial) -> set[str]:
        """Less the files that its build wrote again as they were."""
        kept, changed = self._files_of(trial), set(trial.removed)
        for new in filter(Path.is_file, kept.rglob("*")):
            old = self.pristine / new.relative_to(kept)
            if not old.exists() or old.read_bytes() != new.read_bytes():
                changed.add(str(new.relative_to(kept)))
        return changed

    def _files_of(self, trial: Trial) -> Path:
        return self.path / "trials" / trial.name
