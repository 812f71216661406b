"""What is kept of each fault: one line of JSON."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.log import read_entries


@dataclass
class Suspect:
    """A test that winnow skipped and that did not pass, with what its reruns showed."""

    test: str
    reruns: int
    failures_with_fault: int = 0
    failures_without_fault: int = 0
    fails_alone: bool | None = None  # With the fault; None if it could not be run alone.
    absences_without_fault: int = 0  # Reruns that gave no result for it.

    @property
    def flaky(self) -> bool:
        """It fails with no fault too, or it passed every rerun with the fault."""
        return self.failures_without_fault > 0 or self.failures_with_fault == 0

    @property
    def is_miss(self) -> bool:
        """One that the reruns never reach, even with no fault, is neither this nor flaky."""
        return not self.flaky and self.absences_without_fault < self.reruns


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
        return [suspect for suspect in self.suspects if suspect.is_miss]

    def clears(self, file: str, edit: tuple[int, int, str], skipped: set[str]) -> bool:
        """Whether it shows that each of `skipped` passes with that fault."""
        is_whole = not self.hung and not self.partial
        return (
            is_whole
            and (self.file, *self.edit) == (file, *edit)
            and skipped.isdisjoint(self.broken)
        )


def read_trials(logs: Iterable[Path]) -> list[Trial]:
    """Of two trials with one seed and number, the later counts."""
    trials = {(each.seed, each.number): each for log in logs for each in read_entries(log, _trial)}
    return [trials[key] for key in sorted(trials)]


def _trial(suspects: list[dict[str, Any]], **fields: Any) -> Trial:
    return Trial(suspects=[Suspect(**each) for each in suspects], **fields)
