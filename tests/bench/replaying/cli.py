"""The command line of seed-history, and its way through the commits."""

import argparse
from collections.abc import Iterator, Sequence

from . import report
from .clone import Clone
from .places import find_candidates
from .replay import Commit, read_replay
from .shadow import Shadow
from .trials import Trial, read_trials, try_candidates
from harness import CampaignError
from harness.console import exit_status, say
from harness.log import append_entry
from harness.options import absolute, add_oracle_options, find_winnow
from harness.oracle import Oracle
from harness.workspace import Commands
from seeding.campaign import Campaign

DESCRIPTION = """\
Seeds a fault in the code that each commit of a replay changed, and looks for misses: tests that
fail with it and that winnow, with the records of the commits before, skips. Exits with 1 if there
is one, and with 2 if it cannot go on."""


def main(arguments: Sequence[str]) -> int:
    options = _parse(arguments)
    return exit_status(lambda: _run(options))


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="seed-history", description=DESCRIPTION)
    add = parser.add_argument
    add("replay", type=absolute, help="the work folder of `winnow replay --keep-stores`; only read")
    add("--work", type=absolute, required=True, metavar="FOLDER", help="a campaign resumes from it")
    add("--winnow", default="winnow", metavar="PROGRAM")
    add("--faults", type=int, default=1, metavar="N", help="for each commit (default: 1)")
    add("--seed", type=int, default=1, metavar="N", help="default: 1")
    add(
        "--sources",
        nargs="+",
        default=["*src/main/java/*"],
        metavar="PATHSPEC",
        help="where faults may go (default: *src/main/java/*)",
    )
    add(
        "--reruns",
        type=int,
        default=3,
        metavar="N",
        help="of a suspected miss, with the fault and without (default: 3)",
    )
    add_oracle_options(parser)
    options = parser.parse_args(arguments)
    if options.work.is_relative_to(options.replay) or options.replay.is_relative_to(options.work):
        parser.error("the two work folders must lie outside each other")
    if options.test_some and "{tests}" not in options.test_some:
        parser.error("--test-some must have {tests} in it")
    if min(options.faults, options.reruns) < 1:
        parser.error("--faults and --reruns must be at least 1")
    options.winnow = find_winnow(parser, options.winnow)
    return options


def _run(options: argparse.Namespace) -> bool:
    replay = read_replay(options.replay)
    commits = [commit for commit in replay.commits if commit.is_measured]
    if not commits or not all(commit.store.is_dir() for commit in commits):
        raise CampaignError("the replay must have measured commits, and all with --keep-stores")
    # The replay's command also compiles.
    commands = Commands("true", replay.command, options.test_some, options.reports)
    clone = Clone(options.work, commands, replay)
    log = options.work / "trials.jsonl"
    if not log.exists() and any(options.work.glob("*")):
        raise CampaignError(f"'{options.work}' is neither empty nor a campaign's work folder")
    options.work.mkdir(parents=True, exist_ok=True)
    log.touch()
    done = {(each.commit, each.number) for each in read_trials(log) if each.seed == options.seed}
    for commit in commits:
        numbers = [number for number in range(options.faults) if (commit.id, number) not in done]
        for trial in _try_commit(options, clone, commit, numbers) if numbers else ():
            append_entry(log, trial)
            say(report.describe(trial))
    ids = {commit.id for commit in commits}
    trials = [trial for trial in read_trials(log) if trial.commit in ids]
    print(*report.summary(trials, len(replay.commits)), sep="\n")
    return report.is_safe(trials)


def _try_commit(
    options: argparse.Namespace, clone: Clone, commit: Commit, numbers: Sequence[int]
) -> Iterator[Trial]:
    clone.check_out(commit.id)
    candidates = find_candidates(clone, commit.id, options.sources, options.seed)
    shadow = Shadow(clone, options.winnow, commit.store)
    oracle = Oracle(clone, commit.baseline(), False, False, options.grace)
    campaign = Campaign(clone, oracle, shadow, options.seed, options.reruns, real_runs=True)
    try:
        for number in numbers:
            trial = Trial(options.seed, commit.id, number)
            try_candidates(campaign, shadow, trial, candidates[number :: options.faults])
            yield trial
    finally:
        shadow.stop()
