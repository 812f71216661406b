"""One run that gives both what winnow skips and what fails."""

import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from harness import CampaignError
from harness.oracle import Results, judge
from harness.selector import Selector

# After the limit, for winnow to end its run and keep the decisions.
ENDING_SECONDS = 30


@dataclass(frozen=True)
class Shadow(Selector):
    store: Path

    def observe(self, tests: set[str], limit: float) -> tuple[set[str], Results] | None:
        """Those of `tests` that would be skipped, and how all did. None if nothing was built."""
        self._clear_home()
        shutil.copytree(self.store, self._home / "store")
        wrapper = ["timeout", str(limit), *self._wrapper("--shadow")]
        start = time.monotonic()
        outcomes = self.workspace.test(None, limit + ENDING_SECONDS, wrapper)
        was_cut_off = time.monotonic() - start >= limit
        if not self.ask("stats")["runs"]:
            if outcomes:
                raise CampaignError(f"winnow saw none of the tests; see {self.workspace.output}")
            return None
        decisions = self.ask("why")["last_run"]
        skipped = {each["test"] for each in decisions if each["cause"] == "shadow"}
        # JUnit 4 asks about a class only when it gets to it.
        if unasked := tests - {each["test"] for each in decisions}:
            skipped |= unasked & self.skipped()
        results = judge(outcomes, tests)
        results.failed |= tests & {each["test"] for each in decisions if each["failed"]}
        # A report may know a test by its display name. Its class has finished all the same.
        finished = set() if was_cut_off else {test.partition("#")[0] for test in outcomes}
        results.unfinished = {
            test
            for test in results.unfinished - results.failed
            if test.partition("#")[0] not in finished
        }
        return skipped & tests, results
