"""Lays several trials over each other, so that one full run clears all that break no test."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .folder import Trial, WorkFolder
from harness.oracle import Oracle


def disjoint_groups(folder: WorkFolder, trials: Sequence[Trial], size: int) -> list[list[Trial]]:
    """No two trials of a group change one file."""
    groups: list[tuple[list[Trial], set[str]]] = []
    for trial in trials:
        files = folder.changed_by(trial)
        fitting = (each for each in groups if len(each[0]) < size and files.isdisjoint(each[1]))
        if not (group := next(fitting, None)):
            group = ([], set())
            groups.append(group)
        group[0].append(trial)
        group[1].update(files)
    return [members for members, _ in groups]


@dataclass(frozen=True)
class GroupTester:
    folder: WorkFolder
    oracle: Oracle

    def suspects(self, group: Sequence[Trial]) -> list[Trial]:
        """Those that need a run of their own. The others have passed every test."""
        if len(group) == 1:
            return list(group)
        failed = self._not_passed(group, None)
        if not failed:
            return []
        suspects = list(self._narrow(group, failed)) if self.oracle.can_choose else []
        # With no suspect, the failures come of the order of tests, or of two trials together.
        return suspects or [each for half in _halves(group) for each in self.suspects(half)]

    def _narrow(self, group: Sequence[Trial], tests: set[str]) -> Iterator[Trial]:
        if len(group) == 1:
            yield from group
            return
        for half in _halves(group):
            if failed := self._not_passed(half, tests):
                yield from self._narrow(half, failed)

    def _not_passed(self, group: Sequence[Trial], tests: set[str] | None) -> set[str]:
        self.folder.lay_out_all(group, self.oracle.workspace.project)
        results = self.oracle.run_tests(tests) if tests else self.oracle.run_classes(None)
        return (results.failed - self.oracle.baseline.failing) | results.unfinished


def _halves(group: Sequence[Trial]) -> tuple[Sequence[Trial], Sequence[Trial]]:
    return group[: len(group) // 2], group[len(group) // 2 :]
