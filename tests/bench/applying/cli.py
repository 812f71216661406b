"""Puts the stages of a campaign together."""

import argparse
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from . import report
from .asking import Asker
from .folder import Settings, Trial, WorkFolder
from .options import parse_options
from .plan import KINDS, plan_kind
from .refactorer import Layout, start_refactorer
from .trials import Trials
from harness import CampaignError, mirror
from harness.baseline import take_baseline
from harness.console import exit_status, say
from harness.oracle import Oracle
from harness.selector import Selector
from harness.workspace import Commands, Workspace


def main(arguments: Sequence[str]) -> int:
    options = parse_options(arguments)
    return exit_status(lambda: _act(options))


def _act(options: argparse.Namespace) -> bool:
    if options.action == "report":
        return _report(options)
    folder = WorkFolder(options.work)
    if options.action == "show":
        return _show(folder, options)
    if options.action == "run":
        folder.path.mkdir(parents=True, exist_ok=True)
    with folder.lock(options.action):
        return (_run if options.action == "run" else _ask)(folder, options)


def _run(folder: WorkFolder, options: argparse.Namespace) -> bool:
    commands = Commands(options.build, options.test, options.test_some, options.reports)
    folder.save_settings(Settings(commands, options.grace, options.seed))
    workspace = Workspace(folder.path, commands)
    workspace.create(options.project)
    oracle = _oracle(folder, workspace)
    baseline = oracle.baseline
    say(f"{len(baseline.tests)} tests, of which {len(baseline.failing)} fail with no change")
    quick = None
    if options.quick_test:
        quick_commands = replace(commands, test=options.quick_test)
        quick = replace(oracle, workspace=Workspace(folder.path, quick_commands))
    layout = Layout(options.sources, options.users, options.libraries, options.encoding)
    shard, shards = options.shard
    with start_refactorer(workspace.pristine, layout) as refactorer:
        say("places: " + ", ".join(f"{form.places} {form.name}" for form in refactorer.forms))
        plans = {
            kind: plan_kind(kind, refactorer.forms, options.seed)[shard - 1 :: shards]
            for kind in options.kind or KINDS
        }
        trials = Trials(folder, refactorer, oracle, quick, options.together)
        for trial in trials.run(plans, options.each, not options.build_only):
            say(report.describe_trial(trial))
    return _summarise([folder], options.kind)


def _ask(folder: WorkFolder, options: argparse.Namespace) -> bool:
    workspace = folder.asking_workspace()
    named = [_compiled_trial(folder, name) for name in options.trials]
    answered = folder.answers() if options.resume else {}
    trials = _of_kinds(named or folder.trials().values(), options.kind)
    oracle, selector = _oracle(folder, workspace), Selector(workspace, options.winnow)
    try:
        selector.record()
        always = selector.always_selected(oracle.baseline.tests)
        counts = ", ".join(f"{len(tests)} {cause}" for cause, tests in always.items())
        say(f"selected with no change: {counts or 'none'}")
        asker = Asker(folder, selector, oracle, set().union(*always.values()), options.compare)
        for trial in trials:
            if trial.compiled and trial.name not in answered:
                answer = asker.ask(trial)
                folder.add_answer(answer)
                say(report.describe_answer(trial, answer))
    finally:
        selector.stop()
    return _summarise([folder], options.kind, options.trials)


def _report(options: argparse.Namespace) -> bool:
    folders = [WorkFolder(path) for path in options.folders]
    if len({folder.settings().seed for folder in folders}) > 1:
        raise CampaignError("the folders have different seeds, and so other trials of one name")
    return _summarise(folders, options.kind)


def _show(folder: WorkFolder, options: argparse.Namespace) -> bool:
    trial = _compiled_trial(folder, options.trial)
    target: Path = options.folder
    if target.exists() and any(target.iterdir()):
        raise CampaignError(f"'{target}' is not empty")
    mirror.restore(folder.pristine, target / "old")
    folder.lay_out(trial, target / "new")
    print(report.describe_trial(trial))
    return True


def _oracle(folder: WorkFolder, workspace: Workspace) -> Oracle:
    settings = folder.settings()
    baseline = take_baseline(Workspace(folder.path, settings.commands), isolated=False)
    return Oracle(workspace, baseline, False, False, settings.grace)


def _compiled_trial(folder: WorkFolder, name: str) -> Trial:
    trial = folder.trials().get(name)
    if not trial or not trial.compiled:
        raise CampaignError(f"'{folder.path}' has no trial '{name}' that compiled")
    return trial


def _of_kinds(trials: Iterable[Trial], kinds: Sequence[str] | None) -> list[Trial]:
    return [trial for trial in trials if trial.kind in (kinds or KINDS)]


def _summarise(
    folders: Sequence[WorkFolder], kinds: Sequence[str] | None, names: Sequence[str] = ()
) -> bool:
    known = {name: each for folder in folders for name, each in folder.trials().items()}
    answers = {name: each for folder in folders for name, each in folder.answers().items()}
    trials = _of_kinds((known[name] for name in names or known), kinds)
    print(*report.summary(trials, answers), sep="\n")
    return report.is_safe(trials, answers)
