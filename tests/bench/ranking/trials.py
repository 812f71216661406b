"""One trial: finds a fault that fails a test, adds decoys on that test's way, and asks winnow."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .decoys import choose_decoys, lines_of_method, reached_lines, write_all
from harness.baseline import Baseline
from harness.console import say
from harness.junit import FAILED
from harness.selector import Selector
from harness.workspace import Workspace
from seeding.fault import Fault
from seeding.plan import Slot

MOST_GRAPHS = 5  # Of a fault's failed tests, in search of one that reaches enough methods.


@dataclass(frozen=True)
class Trial:
    number: int
    fault: str
    decoys: list[str]
    failed_tests: int
    suspects: int
    rank: int | None  # As listed; None if the fault is not.
    worst_rank: int | None  # If it came last of those with its scores.


def ranks_of(suspects: Sequence[Any], file: str, lines: range) -> tuple[int | None, int | None]:
    """The rank and the worst rank of the first suspect within these lines."""
    scores = [(each["ochiai"], each["tarantula"]) for each in suspects]
    for index, suspect in enumerate(suspects):
        change = suspect["change"]
        if change and change["file"] == file and change["line"] in lines:
            return index + 1, sum(score >= scores[index] for score in scores)
    return None, None


@dataclass(frozen=True)
class Ranking:
    workspace: Workspace
    selector: Selector
    baseline: Baseline
    sources: Sequence[str]
    decoy_count: int
    limit: float  # On a run, in seconds.

    def try_slot(self, slot: Slot) -> Trial | None:
        """Takes the first candidate that fails a test which reaches enough other methods."""
        trials = (self._try_fault(slot.number, fault) for fault in slot.candidates)
        return next(filter(None, trials), None)

    def _try_fault(self, number: int, fault: Fault) -> Trial | None:
        decoys = self._find_decoys(fault, self._failed_with([fault]))
        failed = self._failed_with([fault, *decoys]) if decoys else set()
        if not failed:
            return None
        suspects = self.selector.ask("suspects")["suspects"]
        lines = lines_of_method(self.workspace.pristine, fault)
        return Trial(
            number,
            f"{fault.file}:{fault.line} {fault.description}",
            [f"{decoy.file}:{decoy.line}" for decoy in decoys],
            len(failed),
            len(suspects),
            *ranks_of(suspects, fault.file, lines),
        )

    def _find_decoys(self, fault: Fault, failed: set[str]) -> list[Fault]:
        chance = random.Random(f"{fault.file} {fault.start}")
        pristine = self.workspace.pristine
        for test in chance.sample(sorted(failed), min(len(failed), MOST_GRAPHS)):
            reached = reached_lines(self.selector.ask("graph", test), pristine, self.sources)
            decoys = choose_decoys(pristine, reached, fault, chance)
            if len(decoys) >= self.decoy_count:
                return decoys[: self.decoy_count]
        return []

    def _failed_with(self, edits: Sequence[Fault]) -> set[str]:
        """Runs the tests under winnow. None has failed if they do not build, or do not finish."""
        self.workspace.restore()
        write_all(edits, self.workspace.project)
        files = "\n".join(sorted({edit.file for edit in edits}))
        if not self.workspace.build({"CHANGED_FILES": files}):
            return set()
        self.selector.reset()
        selected = self.baseline.tests - self.selector.skipped()
        outcomes = self.selector.run(self.limit) if selected else {}
        if not selected <= outcomes.keys():
            say(f"{edits[0].file}:{edits[0].line} is replaced: the run did not finish; see --grace")
            return set()
        return {test for test in selected if outcomes[test] == FAILED} - self.baseline.failing
