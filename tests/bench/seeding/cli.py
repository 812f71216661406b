"""Puts a campaign together. The summary goes to standard output, and progress to standard error."""

import argparse
import json
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from . import SeedingError, report
from .baseline import take_baseline
from .campaign import Campaign
from .log import Trial, append_trial, read_trials
from .options import parse_options
from .oracle import Oracle
from .plan import Slot, find_faults, plan_slots
from .selector import Selector
from .workspace import Commands, Workspace


def main(arguments: Sequence[str]) -> int:
    options = parse_options(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        trials = _run(options) if options.action == "run" else read_trials(options.logs)
    except (SeedingError, OSError, subprocess.TimeoutExpired) as error:
        _say(f"error: {error}")
        return 2
    except KeyboardInterrupt:
        _say("interrupted; the same command resumes")
        return 130
    print(*report.summary(trials), sep="\n")
    return 0 if report.is_safe(trials) else 1


def _run(options: argparse.Namespace) -> list[Trial]:
    commands = Commands(options.build, options.test, options.test_some, options.reports)
    workspace = Workspace(options.work, commands)
    workspace.create(options.project)
    baseline = take_baseline(workspace, options.isolated)
    _say(f"{len(baseline.tests)} tests, of which {len(baseline.failing)} fail with no fault")
    if options.baseline_only:
        return []
    oracle = Oracle(workspace, baseline, options.isolated, options.omit_selected, options.grace)
    selector = Selector(workspace, options.winnow)
    campaign = Campaign(
        workspace, oracle, selector, options.seed, options.reruns, options.real_runs
    )
    log = options.work / "trials.jsonl"
    log.touch()
    try:
        selector.record()
        _note_causes(campaign.causes_with_no_fault(), options.work / "always-selected.json")
        for slot in _slots_left(options, workspace, log):
            if trial := campaign.try_slot(slot):
                append_trial(log, trial)
                _say(report.describe(trial))
            else:
                _say(f"{slot.number}: no fault is left that builds")
    finally:
        workspace.restore()
        selector.stop()
    return read_trials([log])


def _slots_left(options: argparse.Namespace, workspace: Workspace, log: Path) -> list[Slot]:
    faults = find_faults(workspace.pristine, options.sources, options.resources, options.exclude)
    if not faults:
        raise SeedingError("found no place for a fault; see --sources and --resources")
    slots = plan_slots(faults, options.faults, options.seed, options.by_file)
    done = {trial.number for trial in read_trials([log]) if trial.seed == options.seed}
    shard, shards = options.shard
    return [slot for slot in slots[shard - 1 :: shards] if slot.number not in done]


def _note_causes(causes: dict[str, list[str]], file: Path) -> None:
    file.write_text(json.dumps(causes, indent=2) + "\n", encoding="utf-8")
    counts = ", ".join(f"{len(tests)} {cause}" for cause, tests in causes.items())
    _say(f"selected with no fault: {counts or 'none'} ({file})")


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
