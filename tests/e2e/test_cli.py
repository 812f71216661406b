"""The command line: usage, exit codes, the formats of answers, and the relay."""

import json
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import pytest

from support.processes import PATIENCE_SECONDS
from support.protocol import HELLO, ScriptedDaemon, frame
from support.winnow import Winnow

CHANGE = """kind: "CM" subject: "shop.Cart.total()" file: "src/Cart.java" line: 12
            verdict: "unproved" cause: "the code differs" """
AFFECTED = f"""test: "shop.CartTest#total" run: true cause: CHANGE reason: "total() changed"
               duration_micros: 1500000 record_time_micros: 1700000000000000 change {{ {CHANGE} }}
               inherited_from: "the initialiser of shop.Shop"
               path: "shop.Shop.<clinit>()" path: "shop.Cart.total()" """
SKIPPED = 'test: "shop.CartTest#empty" cause: UNAFFECTED reason: "no change affects it"'


@pytest.fixture
def daemon(winnow: Winnow) -> Iterator[ScriptedDaemon]:
    scripted = ScriptedDaemon(winnow.home)
    yield scripted
    scripted.close()


@pytest.mark.parametrize(
    "command", "run record select changes verify replay why config doctor status stop relay".split()
)
def test_each_command_has_help(winnow: Winnow, command: str) -> None:
    done = winnow(command, "--help")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(f"Usage: winnow {command} ")
    assert (f"\n  {command} " in winnow("--help").stdout) == (command != "relay")
    assert not winnow.home.exists()


def test_version(winnow: Winnow) -> None:
    daemon = subprocess.check_output([winnow.binaries / "winnowd", "--version"], text=True)
    assert winnow("--version").stdout == daemon.replace("winnowd", "winnow")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "a command is missing"),
        ("stauts", "did you mean 'status'?"),
        ("rnu -- true", "did you mean 'run'?"),
        ("--verison", "did you mean '--version'?"),
        ("frobnicate", "unknown command 'frobnicate'\n"),
        ("run --", "the command to run is missing"),
        ("select --all", "unknown option '--all'"),
        ("select -xy", "unknown option '-x'"),
        ("select --format", "'--format' needs a value"),
        ("select --format=surefire --granularity=class", "a yardstick gives neither"),
        ("why --format=surefire", "unknown format 'surefire'"),
        ("why --format=xml", "unknown format 'xml'"),
        ("changes a b c", "unexpected argument 'c'"),
        ("verify a", "NEW is missing"),
        ("verify a b --", "the build is missing"),
        ("verify a b mvn compile", "unexpected argument 'mvn'"),
        ("relay socket soon", "'soon' is not a positive number"),
    ],
)
def test_wrong_usage(winnow: Winnow, line: str, message: str) -> None:
    done = winnow(*line.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize(
    ("answer", "status", "message"),
    [
        ('failure { kind: IO message: "the cause" }', 1, "the cause"),
        ('failure { kind: PROTOCOL message: "the cause" }', 4, "the cause"),
        ('failure { kind: BAD_INPUT message: "the cause" }', 5, "the cause"),
        ('failure { kind: STALE message: "the cause" }', 6, "the cause"),
        ('failure { kind: STORE message: "the cause" }', 7, "the cause"),
        ("done {}", 4, "does not fit the request"),
        (b"\xff" * 12, 4, "malformed frame"),
        (None, 4, "was lost"),
    ],
)
def test_exit_codes(
    winnow: Winnow, daemon: ScriptedDaemon, answer: str | bytes | None, status: int, message: str
) -> None:
    daemon.answers["select"] = answer
    done = winnow("select", "--format", "json")
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr


def test_an_answer_that_cannot_be_written_is_a_failure(
    winnow: Winnow, daemon: ScriptedDaemon
) -> None:
    daemon.answers["select"] = f"selection {{ decisions {{ {AFFECTED} }} }}"
    call = ["sh", "-c", '"$0" select >/dev/full', str(winnow.program)]
    assert subprocess.run(call, env=winnow.environment(), check=False).returncode == 1


def test_select(winnow: Winnow, daemon: ScriptedDaemon) -> None:
    daemon.answers["select"] = f"selection {{ decisions [{{ {SKIPPED} }}, {{ {AFFECTED} }}] }}"
    done = winnow("select")
    assert done.stdout == "shop.CartTest#total\n"
    assert "1 of 2 tests must run" in done.stderr

    skipped, affected = winnow.json("select")["decisions"]
    assert (skipped["run"], skipped["cause"], skipped["change"]) == (False, "unaffected", None)
    assert (affected["run"], affected["reason"]) == (True, "total() changed")
    assert (affected["duration_seconds"], affected["change"]["line"]) == (1.5, 12)
    assert affected["record_time"] == "2023-11-14T22:13:20Z"

    assert not daemon.requests[-1].endswith("granularity: CLASS }")
    winnow("select", "--granularity", "class")
    assert daemon.requests[-1].endswith("granularity: CLASS }")


def test_changes(winnow: Winnow, daemon: ScriptedDaemon) -> None:
    added = 'kind: "AM" subject: "shop.Cart.tax()" verdict: "preserving"'
    daemon.answers["changes"] = (
        f"changes {{ changes [{{ {CHANGE} depends_on: 1 }}, {{ {added} }}] }}"
    )
    assert winnow("changes").stdout.splitlines() == [
        "CM shop.Cart.total() (src/Cart.java:12)",
        "    unproved: the code differs",
        "    needs AM shop.Cart.tax()",
        "AM shop.Cart.tax()",
        "    preserving",
    ]
    answer = json.loads(winnow("changes", "v1", "v2", "--format=json").stdout)
    assert daemon.requests[-1].endswith('before: "v1" after: "v2" }')
    assert (answer["from"], answer["refactorings"]) == ("sources", [])
    assert [(each["kind"], each["verdict"], each["depends_on"]) for each in answer["changes"]] == [
        ("CM", "unproved", [1]),
        ("AM", "preserving", []),
    ]


def test_json_survives_invalid_utf8(winnow: Winnow, daemon: ScriptedDaemon) -> None:
    valid = frame("Response", 'changes { changes { file: "é<1>€<22>" } }')
    daemon.answers["changes"] = valid.replace(b"<1>", b"\xed\xa0\x80").replace(b"2>", b"\xe2\x82")
    assert winnow.json("changes")["changes"][0]["file"] == "é\ufffd\ufffd\ufffd€<2\ufffd\ufffd"


def test_why_a_test(winnow: Winnow, daemon: ScriptedDaemon) -> None:
    upcoming = SKIPPED.replace("#empty", "#total")
    daemon.answers["why"] = f"explanation {{ last_run {{ {AFFECTED} }} next_run {{ {upcoming} }} }}"
    assert winnow("why", "total").stdout.splitlines() == [
        "shop.CartTest#total ran in the last run",
        "  reason          total() changed",
        "  change          CM shop.Cart.total() (src/Cart.java:12)",
        "  verdict         unproved: the code differs",
        "  inherited from  the initialiser of shop.Shop",
        "  call path       shop.Shop.<clinit>()",
        "                  -> shop.Cart.total()",
        "  recorded        2023-11-14T22:13:20Z, taking 1.5 s",
        "shop.CartTest#total will be skipped next time",
        "  reason          no change affects it",
    ]
    answer = winnow.json("why", "total")
    assert (answer["last_run"][0]["run"], answer["next_run"][0]["run"]) == (True, False)


def test_why_ranks_reasons_by_their_cost(winnow: Winnow, daemon: ScriptedDaemon) -> None:
    quick = [
        f'test: "a.T#m{number}" run: true reason: "it is new" duration_micros: {number}000'
        for number in range(1, 6)
    ]
    decisions = [SKIPPED + " duration_micros: 200000000", *quick[:2], AFFECTED, *quick[2:]]
    daemon.answers["why"] = (
        f"explanation {{ {' '.join(f'last_run {{ {d} }}' for d in decisions)} }}"
    )
    headline, remedy, _, *reasons = winnow("why").stdout.splitlines()
    assert headline == "Ran 6 of 7 tests; 99.0% of their time went to this: total() changed"
    assert remedy.startswith("Remedy: ")
    assert reasons == [
        "ran 1 test (1.5 s): total() changed",
        "    shop.CartTest#total",
        "ran 5 tests (15 ms): it is new",
        "    a.T#m5",
        "    a.T#m4",
        "    a.T#m3",
        "    and 2 more",
        "skipped 1 test (3 min 20 s): no change affects it",
    ]
    assert [len(each["tests"]) for each in winnow.json("why")["reasons"]] == [1, 5, 1]


def start_relay(winnow: Winnow, daemon: ScriptedDaemon) -> subprocess.Popen[bytes]:
    call = [str(winnow.program), "relay", str(daemon.path), "2"]
    return subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)


def test_the_relay_outlasts_a_quiet_client(winnow: Winnow, daemon: ScriptedDaemon) -> None:
    request, response = frame("Request", HELLO), frame("Response", HELLO)
    with start_relay(winnow, daemon) as relay:
        assert relay.stdin and relay.stdout
        relay.stdin.write(request)
        assert relay.stdout.read(len(response)) == response
        time.sleep(2.5)
        assert relay.communicate(request, PATIENCE_SECONDS)[0] == response
        assert relay.returncode == 0


@pytest.mark.parametrize(("answer", "status"), [(None, 0), (b"", 4), (b"\x09half", 4)])
def test_the_relay_ends_with_a_gone_or_silent_daemon(
    winnow: Winnow, daemon: ScriptedDaemon, answer: bytes | None, status: int
) -> None:
    daemon.answers["hello"] = answer
    with start_relay(winnow, daemon) as relay:
        assert relay.stdin
        relay.stdin.write(frame("Request", HELLO))
        assert relay.wait(PATIENCE_SECONDS) == status


def test_the_relay_starts_no_daemon(winnow: Winnow) -> None:
    assert winnow("relay", winnow.home / "socket" / "winnowd.sock", "1").returncode == 3
    assert not winnow.home.exists()


def test_config(winnow: Winnow, tmp_path: Path) -> None:
    defaults = winnow.json("config", cwd=tmp_path)
    assert (defaults["file"], defaults["expiry"]) == (None, {"days": 30, "snapshots": 100})
    assert all(rule["reason"] and rule["line"] is None for rule in defaults["rules"])

    file = tmp_path / ".winnow.yml"
    file.write_text("expiry: {days: 1}\nignore:\n  variables: '!BUILD_NUMBER'\n")
    config = winnow.json("config", cwd=tmp_path)
    assert (config["file"], config["expiry"]["days"]) == (str(file), 1)
    variables = [rule for rule in config["rules"] if rule["key"] == "ignore.variables"]
    assert [(rule["pattern"], rule["line"]) for rule in variables if not rule["reason"]] == [
        (variables[-1]["pattern"], 3)
    ]
    text = " ".join(winnow("config", cwd=tmp_path).stdout.split())
    assert " BUILD_NUMBER built in: identifies a Jenkins or TeamCity job " in text
    assert " !BUILD_NUMBER .winnow.yml:3 ignore.properties " in text
    assert text.endswith("expiry 1 day, 100 snapshots")

    file.write_text("inputs: data\nignor: {}\n")
    done = winnow("config", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (5, "")
    assert ".winnow.yml:2: unknown key 'ignor'; did you mean 'ignore'?" in done.stderr
