"""The daemon as a service: its limits, its figures, its upgrade and its activation."""

import fcntl
import json
import re
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from support.plain import PlainProject
from support.processes import finish, has_ended, start, wait_until
from support.protocol import connect, frame, varint
from support.winnow import Variables, Winnow

# As a service manager does: waits for a client, and passes the socket as descriptor 3.
ACTIVATE = """
import os, select, sys
select.select([int(sys.argv[1])], [], [])
os.dup2(int(sys.argv[1]), 3)
os.environ.update(LISTEN_PID=str(os.getpid()), LISTEN_FDS="1")
os.execv(sys.argv[2], sys.argv[2:])
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def start_daemon(winnow: Winnow, env: Variables | None = None):
    assert winnow("select", env=env).returncode == 0
    return json.loads(winnow("status", "--format", "json", env=env).stdout)


def log_of(winnow: Winnow) -> str:
    return (winnow.home / "winnowd.log").read_text()


def metrics(winnow: Winnow) -> dict[str, float]:
    """By each sample's name and the values of its labels."""
    text = winnow("status", "--format", "prometheus").stdout
    figures = {}
    for line in text.splitlines():
        if not line.startswith("#"):
            name, labels, value = re.fullmatch(r"(\w+)({.*})? ([\d.]+)", line).groups("")
            assert re.search(f"^# TYPE {name} (counter|gauge)$", text, re.M)
            figures[" ".join([name, *re.findall('="(.*?)"', labels)])] = float(value)
    return figures


def test_prometheus_text_counts_tests_and_requests(plain: PlainProject, winnow: Winnow) -> None:
    assert metrics(winnow) == {"winnow_up": 0}
    plain.add("class ATest { @Test void one() {} @Test void two() {} }")
    plain.record()
    plain.run()
    assert plain.ask("graph", "nothing").returncode == 5
    figures = metrics(winnow)
    assert (figures["winnow_tests_ran_total"], figures["winnow_tests_skipped_total"]) == (2, 2)
    assert figures["winnow_requests_total plan answered"] == 2
    assert figures["winnow_requests_total graph failed"] == 1
    assert (figures["winnow_up"], figures["winnow_records"]) == (1, 2)
    assert "a run ended: 0 ran, 2 skipped, 0 failed" in log_of(winnow)


def test_a_connection_over_the_limit_is_told_so(winnow: Winnow) -> None:
    daemon = start_daemon(winnow, {"WINNOW_MAX_CONNECTIONS": "3"})
    with ExitStack() as stack:
        for _ in range(3):
            stack.enter_context(connect(daemon["socket"]))
        done = winnow("select")
        assert done.returncode == 4
        assert "limit of 3 connections" in done.stderr
        run = winnow("run", "--", "echo", "built")
        assert (run.returncode, run.stdout) == (0, "built\n")
        assert re.fullmatch("winnow: warning: .*limit of 3 connections.*\n", run.stderr)
    wait_until(lambda: metrics(winnow).get("winnow_refused_connections_total", 0) >= 2)


def test_clients_that_stall_are_dropped_but_not_one_that_rests(winnow: Winnow) -> None:
    path = start_daemon(winnow, {"WINNOW_STALL_SECONDS": "2"})["socket"]
    frame("Request", "status {}")
    with connect(path) as resting, connect(path, greet=False) as mute, connect(path) as halting:
        halting.socket.sendall(varint(100) + b"the start")
        with connect(path) as deaf, pytest.raises(ConnectionError):
            deaf.socket.sendall(frame("Request", "status {}") * 1_000_000)
        assert (mute.receive(), halting.receive()) == (None, None)
        assert resting.ask("status {}").startswith("status")


def test_requests_in_progress_cannot_take_all_memory(winnow: Winnow) -> None:
    path = start_daemon(winnow)["socket"]
    most = varint(64 << 20) + bytes(63 << 20)
    with ExitStack() as stack:
        clients = [stack.enter_context(connect(path)) for _ in range(9)]
        for client in clients[:8]:
            client.socket.sendall(most)
        with pytest.raises(ConnectionError):
            clients[8].socket.sendall(most)
        assert "over the limit of 512 MiB" in clients[8].receive()
        assert winnow("select").returncode == 0


def test_a_client_that_has_only_finished_writing_is_answered(winnow: Winnow, tmp_path) -> None:
    with connect(start_daemon(winnow)["socket"]) as client:
        client.socket.sendall(frame("Request", f'select {{ caller {{ folder: "{tmp_path}" }} }}'))
        client.socket.shutdown(socket.SHUT_WR)
        assert client.receive().startswith("selection")


@pytest.mark.parametrize(
    "variable", ["WINNOW_MAX_SIZE", "WINNOW_MAX_CONNECTIONS", "WINNOW_STALL_SECONDS"]
)
def test_a_mistaken_setting_is_named(winnow: Winnow, variable: str) -> None:
    done = winnow("select", env={variable: "-plenty"})
    assert done.returncode == 4
    assert f"{variable} is '-plenty', not a" in done.stderr


def test_the_log_is_rotated_while_the_daemon_runs(winnow: Winnow) -> None:
    path = start_daemon(winnow)["socket"]
    with (winnow.home / "winnowd.log").open("a") as log:
        log.write("old line\n" * 150_000)
    with connect(path) as client:
        client.ask(r'graph { caller { folder: "/" } subject: "two\nlines" }')
    assert len(log_of(winnow).splitlines()) == 1
    assert "is listening" in (winnow.home / "winnowd.log.old").read_text()


def daemon_of_version(winnow: Winnow, version: str, folder: Path) -> Path:
    """A copy of winnowd that gives another version."""
    own = winnow("--version").stdout.split()[1].encode()
    assert len(own) == len(version)
    program = Path(shutil.copy(winnow.binaries / "winnowd", folder))
    program.write_bytes(program.read_bytes().replace(own + b"\0", version.encode() + b"\0"))
    return program


def start_version(winnow: Winnow, version: str, folder: Path):
    program = daemon_of_version(winnow, version, folder)
    subprocess.run([program, "--detach"], env=winnow.environment(), check=True)
    daemon = winnow.json("status")
    assert daemon["version"] == version
    return daemon


def test_an_older_daemon_is_replaced_once_nobody_uses_it(winnow: Winnow, tmp_path: Path) -> None:
    old = start_version(winnow, "0.0.9", tmp_path)
    with connect(old["socket"]):
        assert start_daemon(winnow)["pid"] == old["pid"]
    wait_until(lambda: winnow.json("status")["connections"] == 1)
    clients = [start(winnow, "select") for _ in range(4)]
    assert [finish(client).returncode for client in clients] == [0] * 4
    wait_until(lambda: winnow.json("status")["connections"] == 1)
    assert f"winnow {start_daemon(winnow)['version']}\n" == winnow("--version").stdout
    assert has_ended(old["pid"])


def test_an_older_daemon_is_not_used_while_another_client_replaces_it(
    winnow: Winnow, tmp_path: Path
) -> None:
    old = start_version(winnow, "0.0.9", tmp_path)
    with connect(old["socket"]), (winnow.home / "winnowd.lock").open("r+") as lock:
        fcntl.lockf(lock, fcntl.LOCK_EX, 1, 1)
        client = start(winnow, "select")
        with pytest.raises(subprocess.TimeoutExpired):
            client.wait(1)
        winnow("stop")
    assert finish(client).returncode == 0
    assert f"winnow {winnow.json('status')['version']}\n" == winnow("--version").stdout


def test_a_newer_daemon_stays(winnow: Winnow, tmp_path: Path) -> None:
    assert start_version(winnow, "9.0.0", tmp_path)["pid"] == start_daemon(winnow)["pid"]


def test_a_daemon_whose_program_is_replaced_makes_way(winnow: Winnow, tmp_path: Path) -> None:
    daemon = start_version(winnow, "9.0.0", tmp_path)
    (tmp_path / "winnowd").unlink()
    wait_until(lambda: has_ended(daemon["pid"]))
    assert "its program was replaced" in log_of(winnow)


@contextmanager
def activated(
    winnow: Winnow, listener: socket.socket, env: Variables
) -> Iterator[subprocess.Popen]:
    call = [sys.executable, "-c", ACTIVATE, str(listener.fileno()), winnow.binaries / "winnowd"]
    environment = winnow.environment(env)
    with subprocess.Popen(call, env=environment, pass_fds=[listener.fileno()]) as service:
        try:
            yield service
        finally:
            service.terminate()


def test_a_service_manager_starts_the_daemon_on_demand(winnow: Winnow) -> None:
    folder = winnow.home.parent
    winnow.home = folder / "cache" / "winnow"
    env = {"WINNOW_HOME": "", "XDG_CACHE_HOME": f"{folder}/cache", "XDG_RUNTIME_DIR": str(folder)}
    path = folder / "winnow" / "winnowd.sock"
    path.parent.mkdir()
    with socket.create_server(str(path), family=socket.AF_UNIX) as listener:
        for _ in range(2):
            with activated(winnow, listener, env) as service:
                assert winnow("status", env=env).returncode == 3
                daemon = start_daemon(winnow, env)
                assert (daemon["pid"], daemon["socket"]) == (service.pid, str(path))
                assert winnow.json("status")["pid"] == service.pid  # With no XDG variable.
                assert winnow("stop", env=env).returncode == 0
                assert service.wait() == 0
    assert start_daemon(winnow, env)["socket"] != str(path)  # The manager has left its file.
