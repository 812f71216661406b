"""`winnow run` as a wrapper: what the command gets, and what happens when winnow fails."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

import pytest

from support.processes import finish, has_ended, start, wait_until
from support.protocol import ScriptedDaemon
from support.winnow import Finished, Winnow

SHOW_OPTIONS = ("sh", "-c", 'printf %s "$JAVA_TOOL_OPTIONS"; exit 42')
SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
COUNT_SIGNALS = """
import signal, sys
awaited = {int(sys.argv[1])}
signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
print("ready", flush=True)
signal.sigwait(awaited)
print("again" if signal.sigtimedwait(awaited, 1) else "once")
"""
AGENT = """
public class Agent {
  public static void premain(String folder) { System.out.print(folder); }
  public static void main(String[] arguments) {}
}
"""


@pytest.fixture
def installed(winnow: Winnow, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Winnow:
    """A copy of winnow with empty jars, at a path that needs quoting."""
    prefix = tmp_path / """Ann's "new" tools"""
    (prefix / "bin").mkdir(parents=True)
    shutil.copy(winnow.program, prefix / "bin")
    (prefix / "bin/winnowd").symlink_to(winnow.binaries / "winnowd")
    (prefix / "share/winnow").mkdir(parents=True)
    for name in ("winnow-agent.jar", "winnow-recorder.jar"):
        zipfile.ZipFile(prefix / "share/winnow" / name, "w").close()
    (tmp_path / "temporary files").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary files"))
    monkeypatch.delenv("JAVA_TOOL_OPTIONS", raising=False)
    monkeypatch.chdir(tmp_path)
    return Winnow(prefix / "bin", winnow.home)


@pytest.fixture
def daemon(winnow: Winnow) -> Iterator[ScriptedDaemon]:
    scripted = ScriptedDaemon(winnow.home)
    yield scripted
    scripted.close()


def jar(installed: Winnow, name: str) -> Path:
    return installed.binaries.parent / "share/winnow" / f"winnow-{name}.jar"


def run_folders() -> list[Path]:
    return list(Path(os.environ["TMPDIR"]).iterdir())


def start_waiting(installed: Winnow, *command: str) -> subprocess.Popen[str]:
    """Returns once the command is ready. By default, that then waits for the end of its input."""
    command = command or ("sh", "-c", "echo ready; read line; exit 42")
    run = start(installed, "run", "--", *command)
    assert run.stdout and run.stdout.readline() == "ready\n"
    return run


def assert_warned_once(done: Finished, cause: str) -> None:
    assert done.returncode == 42
    [line] = done.stderr.splitlines()
    assert line.startswith("winnow: warning: ") and cause in line and "; all tests run" in line


@pytest.mark.parametrize(
    ("script", "status"), [("exit 0", 0), ("exit 3", 3), ("kill -9 $$", 137), ("kill -13 $$", 141)]
)
def test_exits_as_the_command_does(installed: Winnow, script: str, status: int) -> None:
    done = installed("run", "sh", "-c", f"echo out; {script}")
    assert (done.returncode, done.stdout) == (status, "out\n")
    assert done.stderr == "winnow: no test JVM was seen; if tests ran, see 'winnow doctor'\n"
    assert not run_folders()


def test_finds_commands_as_a_shell_does(installed: Winnow) -> None:
    assert installed("run", "--", "no-such-command").returncode == 127
    Path("script").write_text("exit 42")
    assert installed("run", "--", "./script").returncode == 126
    Path("script").chmod(0o755)
    assert installed("run", "--", "./script").returncode == 42
    assert not run_folders()


def test_the_run_folder(installed: Winnow, daemon: ScriptedDaemon) -> None:
    run = start_waiting(installed)
    [folder] = run_folders()
    assert folder.stat().st_mode & 0o777 == 0o700
    assert (folder / "run").read_text().splitlines() == [
        f"socket={daemon.path}",
        "run=00ab",
        f"relay={installed.program}",
        "timeout=60",
    ]
    finish(run)
    assert not run_folders()


def test_the_request_has_the_caller(installed: Winnow, daemon: ScriptedDaemon) -> None:
    installed("run", "--all", "--", "true", env={"COLOUR": "a=b"})
    begin = daemon.requests[1]
    assert f'folder: "{Path.cwd()}"' in begin and 'key: "COLOUR" value: "a=b"' in begin
    assert begin.endswith("all: true }")


def test_a_jvm_reads_the_quoted_option(installed: Winnow) -> None:
    Path("Agent.java").write_text(AGENT)
    subprocess.run(["javac", "Agent.java"], check=True)
    with zipfile.ZipFile(jar(installed, "agent"), "w") as agent:
        agent.write("Agent.class")
        agent.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nPremain-Class: Agent\n")
    Path("link").symlink_to(installed.program)
    done = installed("run", "--", "./link", "run", "--", "java", "Agent")
    assert done.returncode == 0
    assert Path(done.stdout).parent == Path(os.environ["TMPDIR"])


def test_an_enclosing_run_is_replaced_and_other_options_kept(installed: Winnow) -> None:
    own = "-Da='b  c' -javaagent:/other.jar"
    nested = ("run", "--", installed.program, "run", "--", *SHOW_OPTIONS)
    options = installed(*nested, env={"JAVA_TOOL_OPTIONS": own}).stdout
    assert options.startswith(own + " ")
    [agent] = shlex.split(options)[2:]
    assert agent.startswith(f"-javaagent:{jar(installed, 'agent')}=")

    failing = ("run", "--", "env", "WINNOW_TIMEOUT=soon", *nested[2:])
    assert installed(*failing, env={"JAVA_TOOL_OPTIONS": own}).stdout == own


@pytest.mark.parametrize(
    ("summary", "line"),
    [
        ("ran: 12 skipped: 1546 saved_micros: 41200000", "ran 12 of 1,558 tests, saved 41 s"),
        ("ran: 1 failed: 1", "ran 1 of 1 test, 1 failed"),
    ],
)
def test_the_last_line(installed: Winnow, daemon: ScriptedDaemon, summary: str, line: str) -> None:
    daemon.answers["end_run"] = f"run_summary {{ jvms: 1 {summary} }}"
    assert installed("run", "--", "true").stderr == f"winnow: {line}\n"


@pytest.mark.parametrize(
    ("summary", "note", "line"),
    [
        ("jvms: 1 ran: 2", "so all run", "ran 2 of 2 tests; so all run"),
        ("", "so all run", "so all run"),
        (
            "skipped: 2 left_out: 2 nothing_to_run: true",
            "",
            "ran 0 of 2 tests, saved 0 s; 'winnow select' left out 2",
        ),
        (
            "skipped: 2 left_out: 2",
            "",
            "no test JVM was seen; 'winnow select' left out 2 tests; if others ran, see "
            "'winnow doctor'",
        ),
    ],
)
def test_notes_and_filters_share_the_last_line(
    installed: Winnow, daemon: ScriptedDaemon, summary: str, note: str, line: str
) -> None:
    daemon.answers["end_run"] = f"run_summary {{ {summary} }}"
    run = start_waiting(installed)
    (run_folders()[0] / "notes").write_text(f"{note}\n" * 2)
    assert finish(run).stderr == f"winnow: {line}\n"


def test_record_skips_nothing(installed: Winnow, daemon: ScriptedDaemon) -> None:
    assert installed("record", "--", *SHOW_OPTIONS).returncode == 42
    assert daemon.requests[1].endswith("all: true }")


@pytest.mark.parametrize("name", ["agent", "recorder"])
def test_a_damaged_or_missing_jar(installed: Winnow, name: str) -> None:
    jar(installed, name).write_bytes(b"")
    assert_warned_once(installed("run", "--", *SHOW_OPTIONS), "is not a jar")
    jar(installed, name).unlink()
    done = installed("run", "--", *SHOW_OPTIONS)
    assert_warned_once(done, f"winnow-{name}.jar")
    assert done.stdout == ""


def test_the_daemon_is_missing_or_on_the_path(installed: Winnow, winnow: Winnow) -> None:
    (installed.binaries / "winnowd").unlink()
    command = ("run", "--", "/bin/sh", *SHOW_OPTIONS[1:])
    done = installed(*command, env={"PATH": str(Path.cwd())})
    assert_warned_once(done, "cannot run 'winnowd'")
    assert done.stdout == ""
    assert "-javaagent" in installed(*command, env={"PATH": str(winnow.binaries)}).stdout


def test_a_store_that_cannot_be_opened(installed: Winnow) -> None:
    installed.home.mkdir(exist_ok=True)
    (installed.home / "store").write_text("not a folder")
    assert_warned_once(installed("run", "--", *SHOW_OPTIONS), str(installed.home / "store"))


@pytest.mark.parametrize("request_name", ["begin_run", "end_run"])
@pytest.mark.parametrize(
    ("answer", "cause"),
    [(r'failure { message: "two\nlines" }', "two lines"), (None, "lost"), (b"", "within 2 s")],
)
def test_a_daemon_that_fails_hangs_up_or_is_slow(
    installed: Winnow,
    daemon: ScriptedDaemon,
    request_name: str,
    answer: str | bytes | None,
    cause: str,
) -> None:
    daemon.answers[request_name] = answer
    done = installed("run", "--", *SHOW_OPTIONS, env={"WINNOW_TIMEOUT": "2"})
    assert_warned_once(done, cause)
    assert ("-javaagent" in done.stdout) == (request_name == "end_run")


def test_a_daemon_killed_during_the_run(installed: Winnow) -> None:
    run = start_waiting(installed)
    pid = installed.json("status")["pid"]
    os.kill(pid, signal.SIGKILL)
    wait_until(lambda: has_ended(pid))
    assert_warned_once(finish(run), "was lost")


def test_the_warnings_of_recorders_become_one(installed: Winnow) -> None:
    run = start_waiting(installed)
    (run_folders()[0] / "warnings").write_text("first trouble\nsecond trouble\n")
    assert installed("stop").returncode == 0
    assert_warned_once(finish(run), "first trouble;")


@pytest.mark.parametrize("number", SIGNALS)
@pytest.mark.parametrize("to_group", [False, True])
@pytest.mark.usefixtures("daemon")
def test_the_command_gets_a_signal_once(installed: Winnow, number: int, to_group: bool) -> None:
    run = start_waiting(installed, sys.executable, "-c", COUNT_SIGNALS, str(int(number)))
    (os.killpg if to_group else os.kill)(run.pid, number)
    done = finish(run)
    assert (done.returncode, done.stdout) == (0, "once\n")
    assert not run_folders()


@pytest.mark.usefixtures("daemon")
def test_a_signal_that_kills_the_command(installed: Winnow) -> None:
    run = start_waiting(installed, "sh", "-c", "echo ready; exec sleep 100")
    run.terminate()
    assert finish(run).returncode == 128 + signal.SIGTERM
    assert not run_folders()
