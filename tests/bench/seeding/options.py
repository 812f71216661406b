"""The command line of seed-faults."""

import argparse
import shutil
from collections.abc import Sequence
from pathlib import Path

from harness.options import add_campaign_options, check_campaign_options, find_winnow

DESCRIPTION = """\
Seeds one fault at a time in a copy of a Java project, and looks for misses: tests that fail with
the fault and that winnow skips. Exits with 1 if there is one, and with 2 if it cannot go on."""

BUILD_HINTS = "FAULT_KIND, FAULT_FILE and FAULT_MEMBER"

SHORT_CUTS = """\
By default each fault gets a full run. A miss is a skipped test that fails, so less can do. Both
short cuts need --test-some."""

ISOLATED = """\
each test class has a JVM of its own, and leaves nothing for the others. Each is first run by
itself under strace, and then only for faults that change a file (a class, a source or a resource)
whose name its processes gave to the kernel; a JVM that never looks at a changed file runs as
before. If a file was added or removed, all run"""

OMIT_SELECTED = """\
do not run classes of which winnow skips no test, as they cannot hold a miss. The count of faults
that broke a test is then a lower bound. Without --isolated, it also hides a skipped test that
fails only because of what a selected one left behind in the JVM"""


def parse_options(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="seed-faults", description=DESCRIPTION)
    actions = parser.add_subparsers(dest="action", required=True)
    run = actions.add_parser("run", help="try faults", description=DESCRIPTION)
    add_campaign_options(run, BUILD_HINTS)
    run.add_argument("--winnow", default="winnow", metavar="PROGRAM")
    _add_fault_options(run)
    _add_method_options(run)
    report = actions.add_parser("report", help="sum up logs, such as those of several shards")
    report.add_argument("logs", nargs="+", type=Path, metavar="LOG")
    options = parser.parse_args(arguments)
    if options.action == "run":
        _check(run, options)
    return options


def _add_fault_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("faults")
    group.add_argument("--faults", type=int, default=100, metavar="N", help="default: 100")
    group.add_argument(
        "--resources",
        nargs="*",
        default=["src/main/resources", "src/test/resources"],
        metavar="FOLDER",
        help="default: src/main/resources src/test/resources",
    )
    group.add_argument("--exclude", nargs="*", default=[], metavar="GLOB", help="files to spare")
    group.add_argument(
        "--by-file", action="store_true", help="give each file the same chance, not each member"
    )


def _add_method_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("method")
    group.add_argument(
        "--real-runs",
        action="store_true",
        help="take winnow's answer from `winnow run`, not from `winnow select`",
    )
    group.add_argument(
        "--reruns",
        type=int,
        default=3,
        metavar="N",
        help="of a suspected miss, with the fault and without (default: 3)",
    )
    group.add_argument(
        "--again",
        action="store_true",
        help="record anew and ask about the faults already tried, as for another build of winnow. "
        "Tests run again only if one that broke is now skipped, or the run hung",
    )
    group.add_argument(
        "--baseline-only", action="store_true", help="stop before anything that needs winnow"
    )
    group = parser.add_argument_group("short cuts", SHORT_CUTS)
    group.add_argument("--isolated", action="store_true", help=ISOLATED)
    group.add_argument("--omit-selected", action="store_true", help=OMIT_SELECTED)


def _check(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    check_campaign_options(parser, options)
    if (options.isolated or options.omit_selected) and not options.test_some:
        parser.error("the short cuts need --test-some")
    if options.isolated and not shutil.which("strace"):
        parser.error("--isolated needs strace")
    if options.reruns < 1:
        parser.error("--reruns must be at least 1")
    if not options.baseline_only:
        options.winnow = find_winnow(parser, options.winnow)
