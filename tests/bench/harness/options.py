"""The options that every campaign has."""

import argparse
import re
import shutil
from pathlib import Path


def add_campaign_options(parser: argparse.ArgumentParser, build_hints: str) -> None:
    """`build_hints` names the variables that tell the build what was changed."""
    parser.add_argument("project", type=absolute, help="the project's folder, which is only read")
    parser.add_argument(
        "--work",
        type=absolute,
        required=True,
        metavar="FOLDER",
        help="keeps the copy, the baseline and the log; a campaign resumes from it",
    )
    group = parser.add_argument_group("commands", "A shell runs them in the copy's folder.")
    group.add_argument(
        "--build",
        required=True,
        metavar="CMD",
        help="compiles code and tests, and copies resources. It may do less by "
        f"{build_hints}, which the first build does not get",
    )
    group.add_argument("--test", required=True, metavar="CMD", help="runs every test")
    add_oracle_options(group)
    group = parser.add_argument_group("places")
    group.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
    group.add_argument(
        "--shard",
        type=_shard,
        default=(1, 1),
        metavar="I/N",
        help="try only the Ith of every N; each shard needs its own work folder",
    )
    group.add_argument(
        "--sources",
        nargs="*",
        default=["src/main/java"],
        metavar="FOLDER",
        help="default: src/main/java",
    )


def add_oracle_options(group: "argparse._ActionsContainer") -> None:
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
    group.add_argument(
        "--grace",
        type=float,
        default=20,
        metavar="SECONDS",
        help="a run hangs after three times its usual time, plus this (default: 20)",
    )


def check_campaign_options(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    if not options.project.is_dir():
        parser.error(f"'{options.project}' is no folder")
    if options.work.is_relative_to(options.project) or options.project.is_relative_to(options.work):
        parser.error("the project and the work folder must lie outside each other")
    if options.test_some and "{tests}" not in options.test_some:
        parser.error("--test-some must have {tests} in it")


def find_winnow(parser: argparse.ArgumentParser, name: str) -> str:
    program = shutil.which(name)
    if not program:
        parser.error(f"cannot find the program '{name}'; name it with --winnow")
    return str(Path(program).absolute())


def absolute(path: str) -> Path:
    return Path(path).resolve()


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError(f"'{text}' is not I/N with I from 1 to N")
    return int(match[1]), int(match[2])
