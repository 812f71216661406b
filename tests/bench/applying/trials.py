"""The first stage, which needs no winnow: refactors, builds, and finds which tests break."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from .folder import Trial, WorkFolder
from .groups import GroupTester, disjoint_groups
from .plan import Candidate
from .refactorer import Refactorer
from harness import mirror
from harness.log import timed
from harness.oracle import Oracle, Results


@dataclass(frozen=True)
class Trials:
    folder: WorkFolder
    refactorer: Refactorer
    oracle: Oracle
    quick_oracle: Oracle | None
    together: int  # How many trials may share a full run.

    def run(
        self, plans: Mapping[str, Sequence[Candidate]], wanted: int, with_tests: bool
    ) -> Iterator[Trial]:
        """Tests first what an earlier run only built."""
        if with_tests:
            yield from self._test_built(plans)
        at_once = with_tests and self.together == 1
        for trial in self._build_new(plans, wanted):
            if at_once and trial.compiled:
                self._test(trial)
            self.folder.add_trial(trial)
            yield trial
        if with_tests:
            yield from self._test_built(plans)

    def _test_built(self, kinds: Container[str]) -> Iterator[Trial]:
        untested = [t for t in self.folder.trials().values() if t.untested and t.kind in kinds]
        tester = GroupTester(self.folder, self.oracle)
        for group in disjoint_groups(self.folder, untested, self.together):
            suspects = tester.suspects(group)
            for trial in group:
                if trial in suspects:
                    self.folder.lay_out(trial, self.oracle.workspace.project)
                    self._test(trial)
                trial.untested = False
                self.folder.add_trial(trial)
                yield trial

    def _build_new(self, plans: Mapping[str, Sequence[Candidate]], wanted: int) -> Iterator[Trial]:
        """The kind with the fewest that compiled goes next, until each has enough or no place."""
        done = self.folder.trials()
        compiled = {
            kind: sum(each.name in done and done[each.name].compiled for each in plan)
            for kind, plan in plans.items()
        }
        left = {kind: (c for c in plan if c.name not in done) for kind, plan in plans.items()}
        while open_kinds := [kind for kind in left if compiled[kind] < wanted]:
            kind = min(open_kinds, key=compiled.__getitem__)
            if trial := self._apply_first(left[kind]):
                self._build(trial)
                compiled[kind] += trial.compiled
                yield trial
            else:
                del left[kind]

    def _apply_first(self, candidates: Iterable[Candidate]) -> Trial | None:
        workspace = self.oracle.workspace
        workspace.restore()
        for each in candidates:
            if edit := self.refactorer.apply(each.form, each.place, each.seed, workspace.project):
                return Trial(
                    each.name, each.kind, each.form, edit.file, edit.line, edit.description
                )
        return None

    def _build(self, trial: Trial) -> None:
        workspace = self.oracle.workspace
        with timed(trial.seconds, "build"):
            written, removed = mirror.touched_files(workspace.pristine, workspace.project)
            trial.compiled = workspace.build({"CHANGED_FILES": "\n".join(written + removed)})
        if trial.compiled:
            trial.untested = True
            self.folder.keep_files(trial, workspace.project)

    def _test(self, trial: Trial) -> None:
        with timed(trial.seconds, "tests"):
            results = self._run_all(self.quick_oracle or self.oracle)
        if results.not_passed:
            with timed(trial.seconds, "reruns"):
                results = self._confirm(trial, results)
        trial.broken, trial.unfinished = sorted(results.failed), sorted(results.unfinished)
        trial.untested = False

    def _confirm(self, trial: Trial, first: Results) -> Results:
        """Runs the failed tests again. Unless they all fail again, a second full run decides."""
        project = self.oracle.workspace.project
        if first.failed and self.oracle.can_choose:
            self.folder.lay_out(trial, project)
            if self.oracle.run_tests(first.failed).not_passed == first.failed:
                return first
        self.folder.lay_out(trial, project)
        return self._run_all(self.oracle)

    @staticmethod
    def _run_all(oracle: Oracle) -> Results:
        results = oracle.run_classes(None)
        return Results(results.failed - oracle.baseline.failing, results.unfinished)
