"""The daemon: its start, its socket, its clients and its end."""

import json
import os
import random
import shutil
import signal
import stat
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import pytest

from support.processes import finish, has_ended, start, wait_until
from support.protocol import HELLO, connect, frame, varint
from support.winnow import Variables, Winnow, run_command

STATUS = "status {}"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def start_daemon(winnow: Winnow, env: Variables | None = None) -> Any:
    assert winnow("select", env=env).returncode == 0
    return json.loads(winnow("status", "--format", "json", env=env).stdout)


def log_of(winnow: Winnow) -> str:
    return (winnow.home / "winnowd.log").read_text()


@pytest.fixture
def daemon(winnow: Winnow) -> Any:
    """The status of a running daemon."""
    return start_daemon(winnow)


@pytest.fixture
def stuck_reference(tmp_path: Path) -> Path:
    """A git reference that is a named pipe: `winnow changes` waits until it has a writer."""
    subprocess.run(["git", "init", "-q", "-b", "main", tmp_path / "stuck"], check=True)
    reference = tmp_path / "stuck/.git/refs/heads/main"
    os.mkfifo(reference)
    return reference


def start_slow_queries(winnow: Winnow, pid: int, count: int) -> list[subprocess.Popen[str]]:
    queries = [start(winnow, "changes", cwd=Path("stuck")) for _ in range(count)]

    def all_stuck() -> bool:
        workers = set(Path(f"/proc/{pid}/task").iterdir())
        time.sleep(0.2)
        return len(workers & set(Path(f"/proc/{pid}/task").iterdir())) > count

    wait_until(all_stuck)
    return queries


def test_status_and_stop_start_nothing(winnow: Winnow) -> None:
    status = winnow("status", "--format", "json")
    assert status.returncode == 3
    assert json.loads(status.stdout) == {"running": False, "pid": None, "socket": None}
    assert winnow("stop").returncode == 0
    assert not winnow.home.exists()


def test_only_the_user_can_open_the_socket(winnow: Winnow) -> None:
    (winnow.home / "socket").mkdir(parents=True)
    (winnow.home / "socket").chmod(0o777)
    socket = Path(start_daemon(winnow)["socket"])
    assert socket.stat().st_mode == stat.S_IFSOCK | 0o600
    assert socket.parent.stat().st_mode == stat.S_IFDIR | 0o700


def test_a_link_is_no_folder_for_the_socket(winnow: Winnow, tmp_path: Path) -> None:
    winnow.home.mkdir()
    (winnow.home / "socket").symlink_to(tmp_path)
    done = winnow("select")
    assert done.returncode == 4
    assert "not a folder of your own" in done.stderr


def test_the_daemon_keeps_nothing_of_its_starter(winnow: Winnow) -> None:
    reader, writer = os.pipe()
    call = [str(winnow.program), "select"]
    subprocess.run(call, env=winnow.environment(), pass_fds=[writer], check=True)
    os.close(writer)
    os.set_blocking(reader, False)
    assert os.read(reader, 1) == b""
    os.close(reader)
    pid = winnow.json("status")["pid"]
    assert os.getsid(pid) == pid
    assert Path(f"/proc/{pid}/cwd").readlink() == Path("/")


def test_racing_clients_start_one_daemon(winnow: Winnow) -> None:
    clients = [start(winnow, "select") for _ in range(10)]
    assert [finish(client).returncode for client in clients] == [0] * 10
    assert log_of(winnow).count("is listening") == 1


@pytest.mark.usefixtures("stuck_reference")
def test_racing_clients_wait_for_an_exiting_daemon(winnow: Winnow, daemon: Any) -> None:
    [query] = start_slow_queries(winnow, daemon["pid"], 1)
    os.kill(daemon["pid"], signal.SIGTERM)
    wait_until(lambda: "stopping" in log_of(winnow))
    clients = [start(winnow, "select") for _ in range(10)]
    assert [finish(client).returncode for client in clients] == [0] * 10
    assert log_of(winnow).count("is listening") == 2
    assert finish(query).returncode == 4


def test_no_client_is_lost_to_an_idle_exit(winnow: Winnow) -> None:
    for step in range(8):
        clients = [start(winnow, "select", env={"WINNOW_IDLE_SECONDS": "0.01"}) for _ in range(4)]
        assert [finish(client).returncode for client in clients] == [0] * 4
        time.sleep(0.44 + step / 100)


def test_a_second_daemon_gives_way(winnow: Winnow, daemon: Any) -> None:
    done = run_command([winnow.binaries / "winnowd"], None, winnow.environment())
    assert done.returncode == 3
    assert "already running" in done.stderr
    assert winnow.json("status")["pid"] == daemon["pid"]


def test_a_stale_socket_is_replaced(winnow: Winnow, daemon: Any) -> None:
    os.kill(daemon["pid"], signal.SIGKILL)
    wait_until(lambda: has_ended(daemon["pid"]))
    assert Path(daemon["socket"]).is_socket()
    assert winnow("status").returncode == 3
    assert start_daemon(winnow)["pid"] != daemon["pid"]


def test_exits_when_idle_but_not_under_a_client(winnow: Winnow) -> None:
    daemon = start_daemon(winnow, {"WINNOW_IDLE_SECONDS": "2"})
    with connect(daemon["socket"]) as client:
        time.sleep(3)
        assert client.ask(STATUS).startswith("status")
    wait_until(lambda: has_ended(daemon["pid"]))
    assert "stopping: idle" in log_of(winnow)


def test_the_idle_option_beats_the_variable(winnow: Winnow) -> None:
    environment = winnow.environment({"WINNOW_IDLE_SECONDS": "0"})
    done = run_command([winnow.binaries / "winnowd", "--idle-seconds", "0.1"], None, environment)
    assert done.returncode == 0


def test_exits_when_its_socket_is_deleted(winnow: Winnow, daemon: Any) -> None:
    Path(daemon["socket"]).unlink()
    assert start_daemon(winnow)["pid"] != daemon["pid"]
    assert "stopping: the socket was deleted" in log_of(winnow)


def test_spares_the_socket_of_its_successor(winnow: Winnow, daemon: Any) -> None:
    shutil.rmtree(winnow.home)
    successor = start_daemon(winnow)
    wait_until(lambda: has_ended(daemon["pid"]))
    assert winnow.json("status")["pid"] == successor["pid"]


def test_exits_cleanly_on_sigterm(winnow: Winnow, daemon: Any) -> None:
    with connect(daemon["socket"]) as client:
        os.kill(daemon["pid"], signal.SIGTERM)
        assert client.receive() is None
    wait_until(lambda: has_ended(daemon["pid"]))
    assert not Path(daemon["socket"]).exists()
    assert log_of(winnow).endswith("stopped\n")


@pytest.mark.usefixtures("stuck_reference")
def test_stop_returns_once_even_a_busy_daemon_has_gone(winnow: Winnow, daemon: Any) -> None:
    [query] = start_slow_queries(winnow, daemon["pid"], 1)
    assert winnow.json("stop") == {"stopped": True}
    assert has_ended(daemon["pid"])
    assert finish(query).returncode == 4


@pytest.mark.parametrize("home", ["relative", "long/" * 40, "two\nlines"], ids=lambda h: h[:3])
def test_any_folder_can_be_the_home(
    winnow: Winnow, tmp_path: Path, monkeypatch: pytest.MonkeyPatch, home: str
) -> None:
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(winnow.home.parent))
    winnow.home = tmp_path / home
    daemon = start_daemon(winnow, {"WINNOW_HOME": home})
    assert daemon["store"] == str(winnow.home / "store")
    assert stat.S_IMODE(Path(daemon["socket"]).parent.stat().st_mode) == 0o700
    monkeypatch.delenv("XDG_RUNTIME_DIR")
    assert winnow.json("status")["pid"] == daemon["pid"]


def test_the_default_home_is_in_the_xdg_folders(winnow: Winnow) -> None:
    folder = winnow.home.parent
    winnow.home = folder / "cache" / "winnow"
    xdg = {"XDG_CACHE_HOME": str(folder / "cache"), "XDG_RUNTIME_DIR": str(folder)}
    daemon = start_daemon(winnow, {"WINNOW_HOME": "", **xdg})
    assert daemon["store"] == str(winnow.home / "store")
    assert Path(daemon["socket"]).parent == folder / "winnow"


def test_the_client_tells_why_the_daemon_cannot_start(winnow: Winnow) -> None:
    winnow.home.mkdir()
    (winnow.home / "store").write_text("not a folder")
    done = winnow("select")
    assert (done.returncode, done.stdout) == (4, "")
    assert "cannot start the daemon" in done.stderr
    assert str(winnow.home / "store") in done.stderr


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "No such file"),
        ("exit 9", "exited with status 9"),
        ("exit 0", "exits as soon as it has started"),
        ("exec sleep 100", "was not ready within 2 s"),
    ],
)
def test_a_broken_daemon_program(
    winnow: Winnow, tmp_path: Path, script: str | None, cause: str
) -> None:
    program = tmp_path / "daemon"
    if script:
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
    done = winnow("select", env={"WINNOW_DAEMON": str(program), "WINNOW_TIMEOUT": "2"})
    assert done.returncode == 4
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (varint((64 << 20) + 1), "over the limit of 64 MiB"),
        (b"\xff" * 16, "malformed frame"),
        (b"\x03\x0a\x7f\x00", "malformed frame"),
        (STATUS, "must be Hello"),
        ("hello { protocol_version: 0 }", "version 0 is too old"),
    ],
)
def test_a_bad_frame_ends_only_its_connection(
    winnow: Winnow, daemon: Any, sent: str | bytes, cause: str
) -> None:
    with connect(daemon["socket"], greet=False) as client:
        answer = client.ask(sent)
        assert answer.startswith("failure { kind: PROTOCOL") and cause in answer
        assert client.receive() is None
    assert winnow.json("status")["pid"] == daemon["pid"]


def test_a_newer_client_can_carry_on(daemon: Any) -> None:
    with connect(daemon["socket"], greet=False) as client:
        assert "protocol_version: 1 " in client.ask("hello { protocol_version: 7 }")
        assert "unknown request" in client.ask(b"\x03\xfa\x07\x00")
        assert f"pid: {daemon['pid']} " in client.ask(STATUS)


def test_requests_out_of_place_fail(daemon: Any) -> None:
    with connect(daemon["socket"]) as client:
        for name in "trace plan close_suite open_suite end_run select why changes verify".split():
            assert client.ask(name + " {}").startswith("failure"), name


def test_garbage_does_no_harm(winnow: Winnow, daemon: Any) -> None:
    generator = random.Random(1)
    for size in range(1, 200):
        with connect(daemon["socket"], greet=size % 2 == 0) as client, suppress(ConnectionError):
            client.socket.sendall(varint(size) + generator.randbytes(size * 3))
    wait_until(lambda: winnow.json("status")["connections"] == 1)
    assert winnow.json("status")["pid"] == daemon["pid"]


def test_requests_sent_together_are_answered_in_order(daemon: Any) -> None:
    large = f'hello {{ protocol_version: 1 software_version: "{"v" * (4 << 20)}" }}'
    with connect(daemon["socket"], greet=False) as client:
        client.socket.sendall(b"".join(frame("Request", text) for text in (large, STATUS, HELLO)))
        answers = [str(client.receive()).split()[0] for _ in range(3)]
    assert answers == ["hello", "status", "hello"]


def test_stalled_clients_block_no_other(winnow: Winnow, daemon: Any) -> None:
    with ExitStack() as stack:
        clients = [stack.enter_context(connect(daemon["socket"])) for _ in range(20)]
        for client in clients[1:]:
            client.socket.sendall(varint(60 << 20) + b"the start")
        clients[0].socket.settimeout(1)
        with pytest.raises(TimeoutError):  # It never reads, so the daemon stops reading too.
            clients[0].socket.sendall(frame("Request", STATUS) * 1_000_000)
        assert winnow.json("status")["connections"] == 21
        assert winnow("stop").returncode == 0
    assert log_of(winnow).endswith("stopped\n")


def test_slow_queries_block_no_other(winnow: Winnow, daemon: Any, stuck_reference: Path) -> None:
    queries = start_slow_queries(winnow, daemon["pid"], 8)
    assert winnow.json("status")["connections"] == 9
    assert winnow("select").returncode == 0
    assert [query.poll() for query in queries] == [None] * 8

    queries.pop().kill()
    with stuck_reference.open("r+b", buffering=0):
        assert all(finish(query).returncode != 4 for query in queries)
        wait_until(lambda: winnow.json("status")["connections"] == 1)


def test_a_query_is_given_up_when_its_client_goes(
    winnow: Winnow, daemon: Any, stuck_reference: Path
) -> None:
    [query] = start_slow_queries(winnow, daemon["pid"], 1)
    query.kill()
    finish(query)
    with stuck_reference.open("r+b", buffering=0):
        wait_until(lambda: winnow.json("status")["connections"] == 1)
    assert (
        '{kind="changes",result="cancelled"} 1\n' in winnow("status", "--format=prometheus").stdout
    )


@pytest.mark.usefixtures("stuck_reference")
def test_a_daemon_killed_in_mid_query(winnow: Winnow, daemon: Any) -> None:
    [query] = start_slow_queries(winnow, daemon["pid"], 1)
    os.kill(daemon["pid"], signal.SIGKILL)
    done = finish(query)
    assert (done.returncode, done.stdout) == (4, "")
    assert "connection to the daemon was lost" in done.stderr
    assert winnow("select").returncode == 0


def test_a_suspended_daemon_times_out(winnow: Winnow, daemon: Any) -> None:
    os.kill(daemon["pid"], signal.SIGSTOP)
    done = winnow("status", env={"WINNOW_TIMEOUT": "0.3"})
    os.kill(daemon["pid"], signal.SIGCONT)
    assert done.returncode == 4
    assert "did not answer within 0.3 s" in done.stderr


def test_the_end_of_a_run_waits_for_the_chunk_of_a_jvm_that_died(
    winnow: Winnow, tmp_path: Path
) -> None:
    (tmp_path / "out").mkdir()
    winnow("select")
    path = winnow.json("status")["socket"]
    test = 'name: "shop.CartTest#total"'
    with connect(path) as run:
        begun = run.ask(f'begin_run {{ caller {{ folder: "{tmp_path}" }} }}')
        with connect(path) as jvm:
            started = f'jvm {{ folder: "{tmp_path}" class_path: "out" }}'
            opened = jvm.ask(begun.replace("run_begun {", f"open_suite {{ {started}"))
            assert opened.startswith("suite_opened")
            jvm.ask(f"plan {{ tests {{ {test} }} }}")
            run.socket.sendall(frame("Request", "end_run {}"))
            result = f"results {{ test {{ {test} }} outcome: OUTCOME_FAILED spans: 0 }}"
            jvm.socket.sendall(frame("Request", f"trace {{ spans {{ kind: TEST }} {result} }}"))
        assert run.receive() == "run_summary { jvms: 1 ran: 1 failed: 1 }"
    assert winnow.json("status")["records"] == 1
