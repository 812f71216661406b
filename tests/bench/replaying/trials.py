"""Tries a fault in a commit, and keeps one line of JSON for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .shadow import Shadow
from harness.log import read_entries, timed
from seeding.campaign import Campaign
from seeding.fault import Fault
from seeding.log import Suspect

MOST_BUILDS = 5  # For one trial; a fault that does not compile is replaced.


@dataclass
class Trial:
    seed: int
    commit: str
    number: int  # Among the commit's.
    place: str | None = None  # One of PLACES; None if there is no fault that builds.
    file: str = ""
    line: int = 0
    member: str = ""
    description: str = ""
    tests: int = 0
    selected: int = 0
    broken: list[str] = field(default_factory=list)  # Of the tests that pass with no fault.
    hung: bool = False  # Or the JVM crashed.
    undecided: list[str] = field(default_factory=list)  # Skipped, and never reached.
    suspects: list[Suspect] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)

    @property
    def misses(self) -> list[Suspect]:
        return [suspect for suspect in self.suspects if suspect.is_miss]


def read_trials(log: Path) -> list[Trial]:
    def make(suspects: list[dict[str, Any]], **fields: Any) -> Trial:
        return Trial(suspects=[Suspect(**each) for each in suspects], **fields)

    return list(read_entries(log, make))


def try_candidates(
    campaign: Campaign, shadow: Shadow, trial: Trial, candidates: Sequence[tuple[str, Fault]]
) -> None:
    """Fills in `trial` from the first of them that builds."""
    for place, fault in candidates[:MOST_BUILDS]:
        if _try_fault(campaign, shadow, trial, fault):
            trial.place, trial.file, trial.line = place, fault.file, fault.line
            trial.member, trial.description = fault.member, fault.description
            return


def _try_fault(campaign: Campaign, shadow: Shadow, trial: Trial, fault: Fault) -> bool:
    oracle, baseline = campaign.oracle, campaign.oracle.baseline
    campaign.workspace.restore()
    fault.write(campaign.workspace.project)
    with timed(trial.seconds, "run"):
        seen = shadow.observe(baseline.tests, oracle.limit(baseline.seconds))
    if not seen:
        return False
    skipped, results = seen
    # One that fails with no fault and is skipped is the replay's own miss.
    at_risk = skipped - baseline.failing
    with timed(trial.seconds, "reruns"):
        late = campaign.finish(fault, results.unfinished & at_risk)
        trial.suspects = campaign.examine(fault, results.failed & at_risk, late.not_passed, None)
    trial.tests, trial.selected = len(baseline.tests), len(baseline.tests - skipped)
    trial.broken = sorted((results.failed | late.failed) - baseline.failing)
    trial.hung = bool(results.unfinished)
    trial.undecided = [] if oracle.can_choose else sorted(results.unfinished & at_risk)
    return True
