"""Tries one fault after another: builds it, asks winnow, runs the tests and compares."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from .fault import Fault
from .log import Suspect, Trial
from .plan import Slot
from harness import CampaignError
from harness.junit import class_of
from harness.log import timed
from harness.oracle import Oracle, Results
from harness.selector import Selector
from harness.workspace import Workspace

MOST_RUN_ALONE = 5  # Of one fault's suspects.


@dataclass(frozen=True)
class Campaign:
    workspace: Workspace
    oracle: Oracle
    selector: Selector
    seed: int
    reruns: int
    real_runs: bool

    def try_slot(self, slot: Slot, earlier: Trial | None = None) -> Trial | None:
        """Returns None if no candidate builds. Uses the outcomes of `earlier` if it can."""
        seconds: dict[str, float] = {}
        with timed(seconds, "build"):
            fault = next(filter(self._seed, slot.candidates), None)
        return self._try_seeded(slot.number, fault, seconds, earlier) if fault else None

    def _try_seeded(
        self, number: int, fault: Fault, seconds: dict[str, float], earlier: Trial | None
    ) -> Trial:
        baseline = self.oracle.baseline
        tests = baseline.tests
        with timed(seconds, "winnow"):
            skipped, skipped_by_class = self._ask_winnow(fault)
        edit = (fault.start, fault.end, fault.replacement.decode(errors="replace"))
        selected, by_class = len(tests - skipped), len(tests - skipped_by_class)
        if earlier and earlier.clears(fault.file, edit, skipped):
            return replace(earlier, selected=selected, selected_by_class=by_class, suspects=[])
        with timed(seconds, "tests"):
            classes = self.oracle.classes_to_run(skipped)
            results = self.oracle.run_classes(classes)
            late = self.finish(fault, results.unfinished & skipped)
        with timed(seconds, "reruns"):
            suspects = self.examine(fault, results.failed & skipped, late.not_passed, classes)
        return Trial(
            seed=self.seed,
            number=number,
            kind=fault.kind,
            file=fault.file,
            line=fault.line,
            description=fault.description,
            edit=edit,
            tests=len(tests),
            selected=selected,
            selected_by_class=by_class,
            broken=sorted((results.failed | late.failed) - baseline.failing),
            hung=bool(results.unfinished),
            partial=self.oracle.omit_selected,
            undecided=[] if self.oracle.can_choose else sorted(results.unfinished & skipped),
            suspects=suspects,
            seconds=seconds,
        )

    def _ask_winnow(self, fault: Fault) -> tuple[set[str], set[str]]:
        """The tests that it skips, and those that class-level selection would."""
        baseline = self.oracle.baseline
        self.selector.reset()
        by_class = self.selector.skipped("--granularity", "class")
        if not self.real_runs:
            return self.selector.skipped() & baseline.tests, by_class
        # Recording slows the tests down, hence the wider limit.
        limit = self.oracle.limit(2 * baseline.seconds)
        skipped = self.selector.skipped_by_run(baseline.tests, limit)
        self._seed_again(fault)
        return skipped, by_class

    def finish(self, fault: Fault, tests: set[str]) -> Results:
        """Runs the skipped tests that a hang kept from finishing, without the selected ones."""
        if not tests or not self.oracle.can_choose:
            return Results()
        self._seed_again(fault)
        return self.oracle.run_tests(tests)

    def examine(
        self, fault: Fault, failed: set[str], stuck: set[str], classes: set[str] | None
    ) -> list[Suspect]:
        """Reruns the skipped tests that `failed` in a run of `classes`, or were `stuck` later."""
        scope = {class_of(test) for test in failed} if self.oracle.isolated else classes
        suspects = self._rerun(fault, failed, lambda: self.oracle.run_classes(scope))
        return suspects + self._rerun(fault, stuck, lambda: self.oracle.run_tests(stuck))

    def _rerun(self, fault: Fault, tests: set[str], run: Callable[[], Results]) -> list[Suspect]:
        """Repeats the `run` in which `tests` did not pass, without the fault and with it."""
        suspects = {test: Suspect(test, self.reruns) for test in sorted(tests)}
        for _ in range(self.reruns if suspects else 0):
            self.workspace.restore()
            control = run()
            for test in control.failed & tests:
                suspects[test].failures_without_fault += 1
            for test in control.unfinished & tests:
                suspects[test].absences_without_fault += 1
            self._seed_again(fault)
            for test in run().not_passed & tests:
                suspects[test].failures_with_fault += 1
        if self.oracle.can_choose:
            for suspect in list(suspects.values())[:MOST_RUN_ALONE]:
                self._seed_again(fault)
                suspect.fails_alone = bool(self.oracle.run_tests({suspect.test}).not_passed)
        return list(suspects.values())

    def _seed(self, fault: Fault) -> bool:
        """Makes `fault` the only one. Returns whether the project builds."""
        self.workspace.restore()
        fault.write(self.workspace.project)
        return self.workspace.build(
            {"FAULT_KIND": fault.kind, "FAULT_FILE": fault.file, "FAULT_MEMBER": fault.member}
        )

    def _seed_again(self, fault: Fault) -> None:
        if not self._seed(fault):
            raise CampaignError(f"a fault in {fault.file} built once, and now does not")
