"""The command line of apply-refactorings."""

import argparse
from collections.abc import Sequence

from .plan import KINDS
from harness.options import absolute, add_campaign_options, check_campaign_options, find_winnow

DESCRIPTION = """\
Applies one refactoring at a time to a copy of a Java project, checking no precondition, and looks
for misses: tests that it breaks and that winnow skips. Exits with 1 if there is one, and with 2 if
it cannot go on."""

BUILD_HINTS = "CHANGED_FILES, a line for each source that was written or removed"

QUICK_TEST = """\
runs every test more cheaply than --test, as in a JVM that stays. Its passes are trusted, and its
failures are checked with the other commands"""

TOGETHER = """\
lay up to this many refactorings that change different files over each other for one full run. If
tests fail, they are run on halves of the group, and each refactoring that fails them gets a full
run by itself. It assumes that no refactoring mends what another breaks"""


def parse_options(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="apply-refactorings", description=DESCRIPTION)
    actions = parser.add_subparsers(dest="action", required=True)
    run = actions.add_parser("run", help="refactor, build and test; it needs no winnow")
    add_campaign_options(run, BUILD_HINTS)
    _add_run_options(run)
    ask = actions.add_parser("ask", help="ask winnow about the trials so far, and report")
    _add_ask_options(ask)
    report = actions.add_parser("report", help="sum up work folders, such as those of shards")
    report.add_argument("folders", nargs="+", type=absolute, metavar="WORK")
    show = actions.add_parser("show", help="lay out a trial, built, as FOLDER/old and FOLDER/new")
    show.add_argument("work", type=absolute, metavar="WORK")
    show.add_argument("trial", metavar="TRIAL")
    show.add_argument("folder", type=absolute, metavar="FOLDER")
    for action in (run, ask, report):
        action.add_argument(
            "--kind",
            action="append",
            type=lambda text: text.replace("-", " "),
            choices=KINDS,
            metavar="KIND",
            help=f"only this one, and may be repeated: {', '.join(KINDS)}",
        )
    options = parser.parse_args(arguments)
    if options.action == "run":
        check_campaign_options(run, options)
    elif options.action == "ask":
        options.winnow = find_winnow(ask, options.winnow)
    return options


def _add_run_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--quick-test", metavar="CMD", help=QUICK_TEST)
    parser.add_argument("--together", type=int, default=1, metavar="N", help=TOGETHER)
    parser.add_argument("--build-only", action="store_true", help="leave the tests to a later run")
    group = parser.add_argument_group("refactorings")
    group.add_argument(
        "--each",
        type=int,
        default=10,
        metavar="N",
        help="go on until this many of each kind compile, or it has no place left (default: 10)",
    )
    group.add_argument(
        "--users",
        nargs="*",
        default=["src/test/java"],
        metavar="FOLDER",
        help="other sources, whose references are kept in step (default: src/test/java)",
    )
    group.add_argument(
        "--libraries",
        nargs="*",
        default=[],
        metavar="GLOB",
        help="the jars that the sources need, in the built project or absolute",
    )
    group.add_argument("--encoding", default="UTF-8", help="of the sources (default: UTF-8)")


def _add_ask_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("work", type=absolute, metavar="WORK")
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help="only these, such as move-3")
    parser.add_argument("--winnow", default="winnow", metavar="PROGRAM")
    parser.add_argument("--resume", action="store_true", help="only those with no answer yet")
    parser.add_argument(
        "--compare", action="store_true", help="also ask `winnow select --no-proofs`"
    )
