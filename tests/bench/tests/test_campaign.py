"""Whole campaigns, with shell scripts for the tests and for a winnow that can be wrong."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from seeding.log import read_trials

TOOL = Path(__file__).resolve().parents[1] / "seed-faults"
TESTS = ("p.Data#reads", "p.Other#idles")

# Only Data's test reads the resource, and it does `on_fault` if that was changed.
RUNNER = """\
report() {{ echo "<s><testcase classname='$1' name='$2'>$3</testcase></s>" >"$1.xml"; }}
chosen() {{ [ -z "$list" ] || grep -q "$1" "$list"; }}
list=$1
if chosen p.Data; then
  echo Data >>../ran
  outcome=
  [ "$(cat src/main/resources/data.txt)" = "good data" ] || {{ {on_fault}; }}
  report p.Data reads "$outcome"
fi
if chosen p.Other; then
  echo Other >>../ran
  report p.Other idles
fi
"""
FAIL = "outcome='<failure/>'"
HANG = "sleep 600"

# It skips every test while the resource is good, and answers `with_fault` when it is not.
WINNOW = """\
#!/bin/sh
case $1 in
run) mkdir -p "$WINNOW_HOME" && shift 2 && exec "$@" ;;
select)
  [ "$(cat src/main/resources/data.txt)" = "good data" ] && exec echo '{unchanged}'
  echo '{with_fault}' ;;
esac
"""


def answer(selected):
    decisions = [{"test": test, "run": test in selected, "cause": "input"} for test in TESTS]
    return json.dumps({"decisions": decisions})


@pytest.fixture
def campaign(tmp_path):
    project, work, winnow = tmp_path / "project", tmp_path / "work", tmp_path / "winnow"
    (project / "src/main/resources").mkdir(parents=True)
    (project / "src/main/resources/data.txt").write_text("good data")

    def run(*options, selected=(), always=(), on_fault=FAIL, build="true", some=True):
        (project / "tests.sh").write_text(RUNNER.format(on_fault=on_fault))
        winnow.write_text(WINNOW.format(unchanged=answer(always), with_fault=answer(selected)))
        winnow.chmod(0o755)
        command = [sys.executable, TOOL, "run", project, "--work", work, "--winnow", winnow]
        command += ["--build", build, "--test", "sh tests.sh", "--reports", "*.xml"]
        command += ["--test-some", "sh tests.sh {tests}"] if some else []
        command += ["--faults", "1", *options]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
        assert (work / "project/src/main/resources/data.txt").read_text() == "good data"
        return done, read_trials(work.glob("trials.jsonl"))

    return run


def test_a_selected_failure_is_no_miss(campaign):
    done, [trial] = campaign(selected=["p.Data#reads"])
    assert done.returncode == 0
    assert (trial.broken, trial.selected, trial.suspects) == (["p.Data#reads"], 1, [])
    assert "resource 1 1 0 0 50.0% 50.0% 1.00" in " ".join(done.stdout.split())


def test_a_skipped_failure_is_a_miss(campaign):
    done, _ = campaign()
    assert done.returncode == 1
    assert "MISS p.Data#reads: failed 3 of 3 reruns with the fault, 0 without; fails" in done.stdout


def test_a_failure_that_never_recurs_is_flaky(campaign):
    done, _ = campaign(on_fault=f"[ -e ../failed ] || {FAIL}; touch ../failed")
    assert done.returncode == 0
    assert "flaky p.Data#reads: failed 0 of 3 reruns" in done.stdout


def test_a_skipped_test_that_hangs_is_a_miss(campaign):
    done, [trial] = campaign("--grace", "2", "--reruns", "1", "--isolated", on_fault=HANG)
    assert done.returncode == 1
    assert [miss.test for miss in trial.misses] == ["p.Data#reads"]


def test_skipped_tests_finish_after_a_selected_one_hangs(campaign):
    done, [trial] = campaign("--grace", "2", selected=["p.Data#reads"], on_fault=HANG)
    assert (done.returncode, trial.hung, trial.undecided) == (0, True, [])


def test_tests_that_cannot_finish_are_not_taken_to_pass(campaign):
    done, [trial] = campaign("--grace", "2", selected=["p.Data#reads"], on_fault=HANG, some=False)
    assert (done.returncode, trial.undecided) == (1, ["p.Other#idles"])


@pytest.mark.parametrize(
    ("option", "expected"), [("--isolated", ["Data"]), ("--omit-selected", ["Other"])]
)
def test_short_cuts_leave_classes_out(campaign, tmp_path, option, expected):
    campaign(option, "--faults", "0")
    (tmp_path / "work/ran").unlink()
    campaign(option, selected=["p.Data#reads"])
    assert (tmp_path / "work/ran").read_text().split() == expected


def test_a_fault_that_does_not_build_is_replaced(campaign):
    only_halved = '[ -z "$FAULT_FILE" ] || [ "$(cat "$FAULT_FILE")" = good ]'
    _, [trial] = campaign(selected=TESTS, build=only_halved)
    assert trial.description == "cut in half"


def test_shards_divide_the_faults_and_none_is_tried_twice(campaign):
    done, trials = campaign("--faults", "3", "--shard", "1/2", selected=TESTS)
    assert [trial.number for trial in trials] == [0, 2]
    done, trials = campaign("--faults", "3", selected=TESTS)
    assert [trial.number for trial in trials] == [0, 1, 2]
    assert done.stderr.count("data.txt") == 1


def test_another_winnow_is_checked_against_the_logged_outcomes(campaign, tmp_path):
    campaign(selected=TESTS)
    (tmp_path / "work/ran").unlink()
    done, [trial] = campaign("--again", selected=["p.Data#reads"])
    assert (done.returncode, trial.selected) == (0, 1)
    assert (tmp_path / "work/ran").read_text().split() == ["Data", "Other"]  # Only the recording.
    done, [trial] = campaign("--again")
    assert (done.returncode, [miss.test for miss in trial.misses]) == (1, ["p.Data#reads"])


def test_a_winnow_that_never_skips_proves_nothing(campaign):
    done, trials = campaign(always=TESTS)
    assert (done.returncode, trials) == (2, [])
    assert "skips no test" in done.stderr
