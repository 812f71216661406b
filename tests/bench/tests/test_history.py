"""seed-history on a real repository, with shell scripts for the tests and for winnow."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from replaying.places import changed_members
from replaying.trials import read_trials

from seeding.java import parse

TOOL = Path(__file__).resolve().parents[1] / "seed-history"
TESTS = ("p.CartTest#total", "p.OtherTest#idles")
FILE = "src/main/java/Cart.java"
CART = """\
class Cart {
  /** The total. */
  int total(int price) {
    count();
    return price + 5;
  }
  int label() {
    return 7;
  }
}
"""
IN_METHOD = CART.replace("+ 5", "+ 6")

# Any edit to the commit's sources is the fault.
RUNNER = """\
report() {{ echo "<s><testcase classname='$1' name='$2'>$3</testcase></s>" >"$1.xml"; }}
echo run >>../../runs
outcome=
[ -n "$1" ] || git diff --quiet -- src || {{ {on_fault}; }}
report p.CartTest total "$outcome"
report p.OtherTest idles
"""
FAIL = "outcome='<failure/>'"

# Its decisions are those that the store holds, so they tell which store it was given.
WINNOW = """\
#!/bin/sh
case $1 in
run) shift 3 && exec "$@" ;;
stats) [ -e ../../unbuilt ] && rm ../../unbuilt && echo '{"runs": []}' || echo '{"runs": [{}]}' ;;
why) cat "$WINNOW_HOME/store/why" ;;
esac
"""


class History:
    """A repository, and the work folder that a replay of it would leave."""

    def __init__(self, folder):
        self.repository, self.replay = folder / "shop", folder / "replay"
        self.work, self.winnow = folder / "work", folder / "winnow"
        self.commits = []
        self.winnow.write_text(WINNOW)
        self.winnow.chmod(0o755)
        (self.repository / FILE).parent.mkdir(parents=True)
        self.git("init", "--quiet")
        self.commit(CART)

    def git(self, *arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        command = ["git", *identity, "-c", "commit.gpgsign=false", *arguments]
        return subprocess.check_output(command, cwd=self.repository, text=True).strip()

    def commit(self, cart, selected=TESTS[:1], on_fault=FAIL, failing=(), problem=None):
        (self.repository / FILE).write_text(cart)
        (self.repository / "tests.sh").write_text(RUNNER.format(on_fault=on_fault))
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", "Change")
        commit = self.git("rev-parse", "HEAD")
        folder = self.replay / f"commits/{len(self.commits):03}-{commit[:12]}"
        self.commits.append(commit)
        causes = {test: "change" if test in selected else "shadow" for test in TESTS}
        decisions = [{"test": test, "cause": causes[test], "failed": False} for test in TESTS]
        tests = [{"test": test, "failed": test in failing} for test in TESTS]
        (folder / "store").mkdir(parents=True)
        (folder / "store/why").write_text(json.dumps({"last_run": decisions}))
        (folder / "full.json").write_text(json.dumps({"wall_seconds": 0, "tests": tests}))
        (folder / "selected.json").write_text(json.dumps({"problem": problem}))
        return folder

    def seed(self, *options, setup=None):
        settings = {"name": "shop", "folder": "", "command": ["sh", "tests.sh"], "setup": setup}
        manifest = {"settings": settings, "commits": self.commits}
        (self.replay / "replay.json").write_text(json.dumps(manifest))
        shutil.copytree(self.repository, self.replay / "selected/clone/shop", dirs_exist_ok=True)
        command = [sys.executable, TOOL, self.replay, "--work", self.work, "--winnow", self.winnow]
        command += ["--reports", "*.xml", *options]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
        log = self.work / "trials.jsonl"
        return done, read_trials(log) if log.exists() else []

    def count_runs(self):
        return len((self.work / "runs").read_text().splitlines())


@pytest.fixture
def history(tmp_path):
    return History(tmp_path)


@pytest.mark.parametrize(
    ("hunk", "members"),
    [
        ("+5", ["total"]),
        ("+2", []),
        ("+6,2", ["total", "label"]),
        ("+4,0", ["total"]),
        ("+6,0", []),
    ],
)
def test_the_members_that_a_hunk_changes(hunk, members):
    spans = changed_members(parse(FILE, CART.encode()), f"@@ -1 {hunk} @@ class Cart\n")
    assert [CART[span.start : span.stop][4:9] for span in spans] == members


def test_each_commit_gets_one_run_with_a_fault_in_what_it_changed(history):
    history.commit(IN_METHOD)
    history.commit(IN_METHOD.replace("return 7", "return 8"), selected=TESTS)
    history.commit(IN_METHOD.replace("return 7", "return 8").replace("The total", "A total"))
    history.commit("class Cart {}")
    history.commit(CART, problem="the build failed")
    done, trials = history.seed()
    assert (done.returncode, history.count_runs()) == (0, 3)
    assert [trial.place for trial in trials] == ["member", "member", "file", None]
    assert [(trial.member, trial.selected) for trial in trials[:2]] == [("total", 1), ("label", 2)]
    assert "all 3 3 3 0 0 66.7% 3 of 5 commits got a fault" in " ".join(done.stdout.split())
    again, _ = history.seed()
    assert (again.stdout, history.count_runs()) == (done.stdout, 3)


def test_a_skipped_failure_is_a_miss(history):
    history.commit(IN_METHOD, selected=[])
    done, _ = history.seed("--reruns", "2")
    assert done.returncode == 1
    assert "MISS p.CartTest#total: failed 2 of 2 reruns with the fault, 0 without" in done.stdout


def test_a_test_that_fails_at_the_commit_is_not_the_faults_doing(history):
    history.commit(IN_METHOD, selected=[], failing=TESTS[:1])
    done, [trial] = history.seed()
    assert (done.returncode, trial.broken, trial.suspects) == (0, [], [])


def test_a_fault_that_does_not_build_is_replaced(history):
    once = "[ -e ../../tried ] || { touch ../../tried ../../unbuilt; exit 1; }"
    history.commit(IN_METHOD, on_fault=f"{once}; {FAIL}")
    _, [trial] = history.seed()
    assert (trial.broken, history.count_runs()) == (["p.CartTest#total"], 2)


@pytest.mark.parametrize(
    ("options", "status", "undecided"),
    [([], 1, ["p.OtherTest#idles"]), (["--test-some", "sh tests.sh {tests}"], 0, [])],
)
def test_skipped_tests_behind_a_crash_must_be_run(history, options, status, undecided):
    history.commit(IN_METHOD, on_fault="exit 1")
    done, [trial] = history.seed(*options)
    assert (done.returncode, trial.hung, trial.undecided) == (status, True, undecided)


def test_a_test_that_the_command_cannot_name_is_no_miss(history):
    history.commit(IN_METHOD, on_fault="exit 1")
    done, [trial] = history.seed("--test-some", "true {tests}", "--reruns", "1")
    assert (done.returncode, trial.misses) == (1, [])
    assert "UNDECIDED p.OtherTest#idles" in done.stdout


def test_a_hang_is_cut_off(history):
    history.commit(IN_METHOD, on_fault="sleep 600", selected=TESTS)
    done, [trial] = history.seed("--grace", "1")
    assert (done.returncode, trial.hung) == (0, True)


def test_the_set_up_runs_before_places_are_found(history):
    history.commit(IN_METHOD)
    _, [trial] = history.seed(setup=f"sed -i '1i // 1\\n// 2\\n// 3' {FILE}")
    assert (trial.place, trial.member, trial.line in (7, 8)) == ("member", "total", True)


def test_a_replay_without_stores_is_refused(history):
    shutil.rmtree(history.commit(IN_METHOD) / "store")
    done, _ = history.seed()
    assert done.returncode == 2
    assert "--keep-stores" in done.stderr
