"""The second stage: puts a kept trial back, and asks winnow which tests must run."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from .folder import Answer, Trial, WorkFolder
from harness.log import timed
from harness.oracle import Oracle
from harness.selector import Selector

# What is particular to a trial: quoted text, numbers, and words that look like code.
PARTICULARS = re.compile(
    r"'[^']*'|[\w$.<>#]+\([^)]*\)|[\w$]+(?:[.#/:][\w$<>]+)+|\w*(?:[a-z][A-Z]|[\d_$])[\w$]*"
    r"|(?<=\breads )\w+(?=,|$)|(?<=\bwrites )\w+|(?<=\bcalls )\w+(?=,|$)"
)


@dataclass(frozen=True)
class Asker:
    folder: WorkFolder
    selector: Selector
    oracle: Oracle
    always: set[str]
    compare: bool  # With selection that uses no proofs.

    def ask(self, trial: Trial) -> Answer:
        tests = self.oracle.baseline.tests
        seconds: dict[str, float] = {}
        self.folder.lay_out(trial, self.selector.workspace.project)
        with timed(seconds, "winnow"):
            decisions = {each["test"]: each for each in self.selector.decisions()}
        skipped = {test for test, each in decisions.items() if not each["run"]} & tests
        selected = sorted(tests - skipped - self.always)
        causes = {test: cause_of(decisions.get(test)) for test in selected}
        ranked = Counter(causes.values()).most_common()
        typical = next((test for test in selected if causes[test] == ranked[0][0]), "")
        without_proofs = None
        if self.compare:
            without_proofs = len(tests - self.selector.skipped("--no-proofs") - self.always)
        misses, undecided = self._misses(trial, skipped)
        return Answer(
            name=trial.name,
            untested=trial.untested,
            tests=len(tests),
            always=len(self.always),
            selected=len(selected),
            selected_without_proofs=without_proofs,
            causes=dict(ranked),
            example=f"{typical}: {decisions[typical]['reason']}" if typical in decisions else "",
            misses=sorted(misses),
            undecided=sorted(undecided),
            seconds=seconds,
        )

    def _misses(self, trial: Trial, skipped: set[str]) -> tuple[set[str], set[str]]:
        """The skipped tests that a hang kept from finishing run now, without the selected ones."""
        misses, unfinished = skipped & set(trial.broken), skipped & set(trial.unfinished)
        if not self.oracle.can_choose:
            return misses, unfinished
        if unfinished_yet := unfinished - self.folder.late_passes(trial):
            late = self.oracle.run_tests(unfinished_yet).not_passed
            self.folder.add_late_passes(trial, unfinished_yet - late)
            misses |= late - self.oracle.baseline.failing
        return misses, set()


def cause_of(decision: dict[str, Any] | None) -> str:
    """Why a test runs, in words that are the same for trials that are alike."""
    if decision is None:
        return "no decision"
    change = decision["change"]
    head = f"{change['kind']} {change['verdict']}" if change else decision["cause"]
    return f"{head}: {PARTICULARS.sub('_', decision['reason'])}"
