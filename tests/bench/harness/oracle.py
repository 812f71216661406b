"""Finds, without winnow, which tests a change makes fail."""

from dataclasses import dataclass, field

from .baseline import Baseline
from .junit import FAILED, Outcomes, class_of
from .workspace import Workspace

# A run that takes this much longer than with no change is held to hang.
LIMIT_FACTOR = 3


@dataclass
class Results:
    failed: set[str] = field(default_factory=set)
    unfinished: set[str] = field(default_factory=set)  # After a hang or a crash.

    @property
    def not_passed(self) -> set[str]:
        return self.failed | self.unfinished


@dataclass(frozen=True)
class Oracle:
    workspace: Workspace
    baseline: Baseline
    isolated: bool
    omit_selected: bool
    grace_seconds: float

    @property
    def can_choose(self) -> bool:
        return self.workspace.commands.test_some is not None

    def classes_to_run(self, skipped: set[str]) -> set[str] | None:
        """For the change now made, before any test has run. None stands for a full run."""
        if not self.isolated and not self.omit_selected:
            return None
        classes = {class_of(t) for t in (skipped if self.omit_selected else self.baseline.tests)}
        if self.isolated and (changed := self.workspace.changed_files()) is not None:
            classes &= self.baseline.classes_that_touch(changed)
        return classes

    def run_classes(self, classes: set[str] | None) -> Results:
        tests = self.baseline.tests
        if classes is not None:
            tests = {test for test in tests if class_of(test) in classes}
        return self._run(classes, tests)

    def run_tests(self, tests: set[str]) -> Results:
        """Runs no other test of their classes."""
        return self._run(tests, tests)

    def limit(self, seconds: float) -> float:
        return LIMIT_FACTOR * seconds + self.grace_seconds

    def _run(self, chosen: set[str] | None, expected: set[str]) -> Results:
        outcomes: Outcomes = {}
        if chosen is not None and self.isolated:
            for name in sorted({class_of(each) for each in chosen}):
                part = [each for each in chosen if class_of(each) == name]
                limit = self.limit(self.baseline.classes[name].seconds)
                outcomes |= self.workspace.test(part, limit)
        elif chosen is None or chosen:
            outcomes = self.workspace.test(chosen, self.limit(self.baseline.seconds))
        return judge(outcomes, expected)


def judge(outcomes: Outcomes, expected: set[str]) -> Results:
    failures = {test for test, outcome in outcomes.items() if outcome == FAILED}
    # The failure of a class is that of every test in it, nested ones too.
    owners = tuple(test[:-1] + end for test in failures if test.endswith("#") for end in "#$")
    failed = {test for test in expected if test in failures or test.startswith(owners)}
    return Results(failed, expected - failed - outcomes.keys())
