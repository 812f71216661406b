"""Puts a campaign together."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from . import report
from .campaign import Campaign
from .log import Trial, read_trials
from .options import parse_options
from .plan import Slot, find_faults, plan_slots
from harness import CampaignError
from harness.baseline import take_baseline
from harness.console import exit_status, say
from harness.log import append_entry
from harness.oracle import Oracle
from harness.selector import Selector
from harness.workspace import Commands, Workspace


def main(arguments: Sequence[str]) -> int:
    options = parse_options(arguments)
    return exit_status(lambda: _act(options))


def _act(options: argparse.Namespace) -> bool:
    trials = _run(options) if options.action == "run" else read_trials(options.logs)
    print(*report.summary(trials), sep="\n")
    return report.is_safe(trials)


def _run(options: argparse.Namespace) -> list[Trial]:
    commands = Commands(options.build, options.test, options.test_some, options.reports)
    workspace = Workspace(options.work, commands)
    workspace.create(options.project)
    baseline = take_baseline(workspace, options.isolated)
    say(f"{len(baseline.tests)} tests, of which {len(baseline.failing)} fail with no fault")
    if options.baseline_only:
        return []
    oracle = Oracle(workspace, baseline, options.isolated, options.omit_selected, options.grace)
    selector = Selector(workspace, options.winnow)
    campaign = Campaign(
        workspace, oracle, selector, options.seed, options.reruns, options.real_runs
    )
    log = options.work / "trials.jsonl"
    log.touch()
    done = {trial.number: trial for trial in read_trials([log]) if trial.seed == options.seed}
    try:
        selector.record(anew=options.again)
        _note_causes(
            selector.always_selected(baseline.tests), options.work / "always-selected.json"
        )
        for slot in _slots(options, workspace):
            if slot.number in done and not options.again:
                continue
            if trial := campaign.try_slot(slot, done.get(slot.number)):
                append_entry(log, trial)
                say(report.describe(trial))
            else:
                say(f"{slot.number}: no fault is left that builds")
    finally:
        workspace.restore()
        selector.stop()
    return read_trials([log])


def _slots(options: argparse.Namespace, workspace: Workspace) -> list[Slot]:
    faults = find_faults(workspace.pristine, options.sources, options.resources, options.exclude)
    if not faults:
        raise CampaignError("found no place for a fault; see --sources and --resources")
    slots = plan_slots(faults, options.faults, options.seed, options.by_file)
    shard, shards = options.shard
    return slots[shard - 1 :: shards]


def _note_causes(causes: dict[str, list[str]], file: Path) -> None:
    file.write_text(json.dumps(causes, indent=2) + "\n", encoding="utf-8")
    counts = ", ".join(f"{len(tests)} {cause}" for cause, tests in causes.items())
    say(f"selected with no fault: {counts or 'none'} ({file})")
