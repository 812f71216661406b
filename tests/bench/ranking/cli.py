"""The command line of rank-suspects, and its campaign."""

import argparse
from collections.abc import Sequence

from .trials import Ranking, Trial
from harness import CampaignError
from harness.baseline import take_baseline
from harness.console import exit_status, say
from harness.log import append_entry, read_entries
from harness.options import add_campaign_options, check_campaign_options, find_winnow
from harness.selector import Selector
from harness.workspace import Commands, Workspace
from seeding.plan import find_faults, plan_slots

DESCRIPTION = """\
Seeds a fault in a method of a copy of a Java project, adds harmless edits that a failing test also
reaches, and notes where `winnow suspects` ranks the fault. Exits with 2 if it cannot go on."""

RECORDING_COST = 2  # Times a plain run.


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="rank-suspects", description=DESCRIPTION)
    add_campaign_options(parser, "CHANGED_FILES, a line for each source that was written")
    parser.add_argument("--winnow", default="winnow", metavar="PROGRAM")
    parser.add_argument("--trials", type=int, default=50, metavar="N", help="default: 50")
    parser.add_argument("--decoys", type=int, default=10, metavar="N", help="default: 10")
    options = parser.parse_args(arguments)
    check_campaign_options(parser, options)
    if options.decoys < 1:
        parser.error("--decoys must be at least 1")
    options.winnow = find_winnow(parser, options.winnow)
    return exit_status(lambda: _run(options))


def summarise(trials: Sequence[Trial]) -> list[str]:
    def within(most: int, ranks: list[int | None]) -> str:
        count = sum(rank is not None and rank <= most for rank in ranks)
        return f"{count} ({count / max(len(trials), 1):.0%})"

    listed, worst = [each.rank for each in trials], [each.worst_rank for each in trials]
    return [
        f"{len(trials)} trials; the fault was not listed in {listed.count(None)}",
        *(
            f"in the top {most}: {within(most, listed)}; if ties lose: {within(most, worst)}"
            for most in (1, 3)
        ),
    ]


def _run(options: argparse.Namespace) -> bool:
    commands = Commands(options.build, options.test, options.test_some, options.reports)
    workspace = Workspace(options.work, commands)
    workspace.create(options.project)
    baseline = take_baseline(workspace, isolated=False)
    faults = find_faults(workspace.pristine, options.sources, [], [])
    faults = [fault for fault in faults if fault.kind == "body"]
    if not faults:
        raise CampaignError("found no place for a fault; see --sources")
    selector = Selector(workspace, options.winnow)
    limit = 3 * RECORDING_COST * baseline.seconds + options.grace
    ranking = Ranking(workspace, selector, baseline, options.sources, options.decoys, limit)
    log = options.work / "trials.jsonl"
    log.touch()
    done = {trial.number for trial in read_entries(log, Trial)}
    shard, shards = options.shard
    slots = plan_slots(faults, options.trials, options.seed, by_file=False)[shard - 1 :: shards]
    try:
        selector.record()
        for slot in (slot for slot in slots if slot.number not in done):
            if trial := ranking.try_slot(slot):
                append_entry(log, trial)
                say(f"{slot.number}: {trial.fault}: rank {trial.rank} of {trial.suspects}")
            else:
                say(f"{slot.number}: no fault is left that makes a trial")
    finally:
        workspace.restore()
        selector.stop()
    print(*summarise(list(read_entries(log, Trial))), sep="\n")
    return True
