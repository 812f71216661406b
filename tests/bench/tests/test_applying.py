"""Whole campaigns of refactorings, with shell scripts for the build, the tests and winnow."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from applying.asking import cause_of
from applying.folder import WorkFolder
from applying.plan import plan_kind
from applying.refactorer import Form

TOOL = Path(__file__).resolve().parents[1] / "apply-refactorings"
FILE = "src/main/java/A.java"
SOURCE = """\
class A {
  int f(int x) {
    if (x == 1) return 1;
    if (x == 2) return 2;
    if (x == 3) return 3;
    return 0;
  }
}
"""
TESTS = ("p.T#first", "p.T#second", "p.T#always")

# Inverting the first condition does not compile, the second is caught, and the third is harmless.
BUILD = f'! grep -q "!= 1" {FILE} && cp {FILE} A.class && echo "$CHANGED_FILES" >changed'
RUNNER = """\
for test in first second always; do
  [ -z "$1" ] || grep -q $test "$1" || continue
  outcome=
  [ $test = first ] && grep -q "!= 2" A.class && {{ {when_caught}; }}
  echo "<s><testcase classname='p.T' name='$test'>$outcome</testcase></s>" >$test.xml
done
"""
FAIL = "outcome='<failure/>'"
CRASH = "exit 1"

WINNOW = """\
#!/bin/sh
case $* in
run*) mkdir -p "$WINNOW_HOME" && shift 2 && exec "$@" ;;
*--no-proofs) echo '{everything}' ;;
select*) grep -q != A.class && echo '{changed}' || echo '{unchanged}' ;;
esac
"""


def answer(*selected):
    fields = {"cause": "change", "reason": "it met a change"}
    fields["change"] = {"kind": "CM", "verdict": "unproved"}
    decisions = [{"test": t, "run": t in (*selected, "p.T#always"), **fields} for t in TESTS]
    return json.dumps({"decisions": decisions})


def tool(*arguments):
    command = [sys.executable, TOOL, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)


class Campaign:
    def __init__(self, folder):
        self.project, self.work, self.winnow = (
            folder / "project",
            folder / "work",
            folder / "winnow",
        )
        (self.project / FILE).parent.mkdir(parents=True)
        (self.project / FILE).write_text(SOURCE)

    def run(self, *options, when_caught=FAIL):
        (self.project / "tests.sh").write_text(RUNNER.format(when_caught=when_caught))
        commands = ["--build", BUILD, "--test", "sh tests.sh", "--test-some", "sh tests.sh {tests}"]
        commands += ["--reports", "*.xml", "--kind", "invert-condition"]
        return tool("run", self.project, "--work", self.work, *commands, *options)

    def ask(self, *options, selected=()):
        answers = {"everything": answer(*TESTS), "changed": answer(*selected)}
        self.winnow.write_text(WINNOW.format(unchanged=answer(), **answers))
        self.winnow.chmod(0o755)
        return tool("ask", self.work, *options, "--winnow", self.winnow)

    def trial_at(self, line):
        [trial] = (each for each in WorkFolder(self.work).trials().values() if each.line == line)
        return trial


@pytest.fixture
def campaign(tmp_path):
    return Campaign(tmp_path)


def words(done):
    return " ".join(done.stdout.split())


def test_the_same_trials_judge_one_winnow_after_another(campaign):
    assert "has not been asked about 2" in campaign.run().stdout

    careless = campaign.ask("--compare")
    assert careless.returncode == 1
    assert "MISS p.T#first" in careless.stdout
    assert "invert condition 3 2 2 1 1 1 1 100.0% 0 2" in words(careless)

    cautious = campaign.ask(selected=["p.T#first"])
    assert cautious.returncode == 0
    assert "invert condition 3 2 2 1 0 1 0 0.0% 1 -" in words(cautious)
    assert f"1 CM unproved: it met a change {campaign.trial_at(5).name}" in words(cautious)

    assert campaign.ask("--resume").returncode == 0
    assert campaign.ask(campaign.trial_at(5).name).returncode == 0
    assert campaign.ask(campaign.trial_at(4).name).returncode == 1
    assert tool("report", campaign.work).returncode == 1

    shown = campaign.work.parent / "shown"
    assert tool("show", campaign.work, campaign.trial_at(5).name, shown).returncode == 0
    assert (shown / "old/A.class").read_text() == SOURCE
    assert "x != 3" in (shown / "new/A.class").read_text()
    assert (shown / "new/changed").read_text() == f"{FILE}\n"
    assert "is not empty" in tool("show", campaign.work, campaign.trial_at(5).name, shown).stderr
    assert "no trial" in tool("show", campaign.work, campaign.trial_at(3).name, shown).stderr


def test_an_answer_from_before_the_tests_hides_no_miss(campaign):
    campaign.run("--build-only")
    assert "of 2 that are not tested yet, 2 rerun none" in campaign.ask().stdout
    assert "has not been asked about 1" in campaign.run().stdout
    assert "MISS p.T#first" in campaign.ask("--resume").stdout


def test_skipped_tests_that_a_crash_cut_off_are_run(campaign):
    campaign.run(when_caught=CRASH)
    assert campaign.trial_at(4).unfinished == sorted(TESTS)
    assert campaign.ask(selected=["p.T#first"]).returncode == 0
    assert "MISS p.T#first" in campaign.ask().stdout


def test_a_failure_of_the_quick_run_alone_breaks_nothing(campaign):
    campaign.run("--quick-test", "sh tests.sh; sed -i 's/></><failure\\/></2' second.xml")
    assert "reruns" in campaign.trial_at(5).seconds
    assert campaign.trial_at(5).harmless
    assert campaign.trial_at(4).broken == ["p.T#first"]


def test_shards_divide_the_places_and_none_is_tried_twice(campaign):
    assert campaign.run("--shard", "2/2").stderr.count(FILE) == 1
    assert campaign.run().stderr.count(FILE) == 2
    assert "has the seed 1" in campaign.run("--seed", "2").stderr


def test_a_stage_has_its_folder_to_itself(campaign):
    campaign.work.mkdir()
    with WorkFolder(campaign.work).lock("run"):
        assert "another 'run' is using" in campaign.run().stderr
    assert "not the work folder of a campaign" in campaign.ask().stderr


def test_forms_take_turns_until_every_place_has_come_once():
    forms = [Form("move", "few", 2), Form("move", "many", 50), Form("rename", "other", 9)]
    plan = plan_kind("move", forms, 1)
    assert [each.form for each in plan[:6]] == ["few", "many", "few", "many", "many", "many"]
    assert sorted(each.place for each in plan if each.form == "many") == list(range(50))
    assert plan == plan_kind("move", forms, 1) != plan_kind("move", forms, 2)


def test_causes_that_differ_only_in_names_are_one():
    def cause(reason):
        return cause_of({"cause": "change", "reason": reason, "change": None})

    assert cause("calls p.A.f(int, long) at A.java:3") == cause("calls q.B.g() at B.java:40")
    assert cause("calls p.A.f()") != cause("reads p.A.f")


def together(campaign, failing):
    """Four classes of one condition each. Returns the broken trials and the count of full runs."""
    (campaign.project / FILE).unlink()
    for name in "ABCD":
        source = f"class {name} {{ int f(int x) {{ if (x == 1) return 1; return 0; }} }}"
        (campaign.project / FILE).with_name(f"{name}.java").write_text(source)
    runs = campaign.work.parent / "full-runs"
    (campaign.project / "tests.sh").write_text(
        f"""[ -n "$1" ] || echo >>{runs}
        inverted() {{ grep -q != src/main/java/$1.java; }}
        {failing} && outcome='<failure/>'
        echo "<s><testcase classname='p.T' name='first'>$outcome</testcase></s>" >first.xml"""
    )
    commands = ["--build", "true", "--test", "sh tests.sh", "--test-some", "sh tests.sh {tests}"]
    commands += ["--reports", "*.xml", "--kind", "invert-condition", "--together", "4"]
    tool("run", campaign.project, "--work", campaign.work, *commands)
    trials = WorkFolder(campaign.work).trials().values()
    assert [trial.untested for trial in trials] == [False] * 4
    broken = sorted(Path(trial.file).stem for trial in trials if trial.harmful)
    return broken, len(runs.read_text()) - 1  # Less the baseline.


def test_one_full_run_clears_trials_that_change_different_files(campaign):
    assert together(campaign, "false") == ([], 1)


def test_each_trial_that_fails_in_a_group_gets_its_own_run(campaign):
    assert together(campaign, "{ inverted B || inverted D; }") == (["B", "D"], 3)


def test_a_failure_that_only_a_full_run_shows_is_traced_to_its_trial(campaign):
    assert together(campaign, '[ -z "$1" ] && inverted C')[0] == ["C"]


def test_trials_that_change_one_file_never_share_a_run(campaign):
    campaign.run("--together", "4")
    assert campaign.trial_at(4).broken == ["p.T#first"]
    assert campaign.trial_at(5).harmless
