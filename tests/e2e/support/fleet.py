"""Runs the tests of a plain project as shards do."""

from collections import Counter
from collections.abc import Sequence, Set

from support.plain import PlainProject, _read_report
from support.project import Build
from support.winnow import run_command


def run_with(project: PlainProject, *options: str, selectors: Sequence[str] = ()) -> Build:
    """`winnow OPTIONS -- LAUNCHER SELECTORS`, where the first option is `run` or `record`."""
    call = [project.winnow.program, *options, "--", *project.command(*selectors)]
    done = run_command(call, project.root, project.winnow.environment())
    return Build(done.returncode, done.stdout, done.stderr, _read_report(done.stdout))


def check_partition(builds: Sequence[Build], tests: Set[str], *parties: Set[str]) -> None:
    """Each test ran in exactly one of the builds, and those of a party in the same."""
    assert [build.status for build in builds] == [0] * len(builds)
    assert Counter(test for build in builds for test in build.tests.ran) == Counter(tests)
    for party in parties:
        assert any(party <= build.tests.ran for build in builds), f"{party} was split"
