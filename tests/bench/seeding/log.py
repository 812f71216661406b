"""What is kept of each fault: one line of JSON."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from . import SeedingError


@dataclass
class Suspect:
    """A test that winnow skipped and that did not pass, with what its reruns showed."""

    test: str
    reruns: int
    failures_with_fault: int = 0
    failures_without_fault: int = 0
    fails_alone: bool | None = None  # With the fault; None if it could not be run alone.

    @property
    def flaky(self) -> bool:
        """It fails with no fault too, or it passed every rerun with the fault."""
        return self.failures_without_fault > 0 or self.failures_with_fault == 0


@dataclass
class Trial:
    seed: int
    number: int
    kind: str
    file: str
    line: int
    description: str
    edit: tuple[int, int, str]  # Offsets in bytes, and what replaced them.
    tests: int
    selected: int
    selected_by_class: int
    broken: list[str]  # Of the tests that pass with no fault.
    hung: bool  # Or the JVM crashed.
    partial: bool  # Selected tests were left out, so more may be broken.
    undecided: list[str]  # Skipped, and never reached by a run that hung.
    suspects: list[Suspect]
    seconds: dict[str, float]

    @property
    def misses(self) -> list[Suspect]:
        return [suspect for suspect in self.suspects if not suspect.flaky]


def append_trial(log: Path, trial: Trial) -> None:
    with log.open("a", encoding="utf-8") as file:
        file.write(json.dumps(asdict(trial)) + "\n")


def read_trials(logs: Iterable[Path]) -> list[Trial]:
    """Of two trials with one seed and number, the later counts."""
    trials = {}
    for log in logs:
        for number, line in enumerate(log.read_text(encoding="utf-8").splitlines(), 1):
            try:
                fields = json.loads(line)
                fields["suspects"] = [Suspect(**each) for each in fields["suspects"]]
                trial = Trial(**fields)
            except (ValueError, KeyError, TypeError) as error:
                raise SeedingError(f"{log}:{number}: not a trial: {error}") from error
            trials[trial.seed, trial.number] = trial
    return [trials[key] for key in sorted(trials)]
