"""The command line of seed-faults."""

import argparse
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

DESCRIPTION = """\
Seeds one fault at a time in a copy of a Java project, and looks for misses: tests that fail with
the fault and that winnow skips. Exits with 1 if there is one, and with 2 if it cannot go on."""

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
    _add_project_options(run)
    _add_fault_options(run)
    _add_method_options(run)
    report = actions.add_parser("report", help="sum up logs, such as those of several shards")
    report.add_argument("logs", nargs="+", type=Path, metavar="LOG")
    options = parser.parse_args(arguments)
    if options.action == "run":
        _check(run, options)
    return options


def _add_project_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=_absolute, help="the project's folder, which is only read")
    parser.add_argument(
        "--work",
        type=_absolute,
        required=True,
        metavar="FOLDER",
        help="keeps the copy, the baseline and the log; a campaign resumes from it",
    )
    group = parser.add_argument_group("commands", "A shell runs them in the copy's folder.")
    group.add_argument(
        "--build",
        required=True,
        metavar="CMD",
        help="compiles code and tests, and copies resources. It may do less by FAULT_KIND, "
        "FAULT_FILE and FAULT_MEMBER, which are empty for the first build",
    )
    group.add_argument("--test", required=True, metavar="CMD", help="runs every test")
    group.add_argument(
        "--test-some",
        metavar="CMD",
        help="runs those in the file {tests}, which has pkg.Class or pkg.Class#method on each "
        "line. It lets skipped tests finish after a hang, and a suspected miss run alone",
    )
    group.add_argument(
        "--reports",
        default="**/target/surefire-reports/TEST-*.xml",
        metavar="GLOB",
        help="the JUnit XML that they write (default: %(default)s)",
    )
    group.add_argument("--winnow", default="winnow", metavar="PROGRAM")


def _add_fault_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("faults")
    group.add_argument("--faults", type=int, default=100, metavar="N", help="default: 100")
    group.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
    group.add_argument(
        "--shard",
        type=_shard,
        default=(1, 1),
        metavar="I/N",
        help="try only the Ith of every N faults; each shard needs its own work folder",
    )
    group.add_argument(
        "--sources",
        nargs="*",
        default=["src/main/java"],
        metavar="FOLDER",
        help="default: src/main/java",
    )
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
        "--grace",
        type=float,
        default=20,
        metavar="SECONDS",
        help="a run hangs after three times its usual time, plus this (default: 20)",
    )
    group.add_argument(
        "--baseline-only", action="store_true", help="stop before anything that needs winnow"
    )
    group = parser.add_argument_group("short cuts", SHORT_CUTS)
    group.add_argument("--isolated", action="store_true", help=ISOLATED)
    group.add_argument("--omit-selected", action="store_true", help=OMIT_SELECTED)


def _check(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    if not options.project.is_dir():
        parser.error(f"'{options.project}' is no folder")
    if options.work.is_relative_to(options.project) or options.project.is_relative_to(options.work):
        parser.error("the project and the work folder must lie outside each other")
    if options.test_some and "{tests}" not in options.test_some:
        parser.error("--test-some must have {tests} in it")
    if (options.isolated or options.omit_selected) and not options.test_some:
        parser.error("the short cuts need --test-some")
    if options.isolated and not shutil.which("strace"):
        parser.error("--isolated needs strace")
    if options.reruns < 1:
        parser.error("--reruns must be at least 1")
    if program := shutil.which(options.winnow):
        options.winnow = str(Path(program).absolute())
    elif not options.baseline_only:
        parser.error(f"cannot find the program '{options.winnow}'; name it with --winnow")


def _absolute(path: str) -> Path:
    return Path(path).resolve()


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError(f"'{text}' is not I/N with I from 1 to N")
    return int(match[1]), int(match[2])
