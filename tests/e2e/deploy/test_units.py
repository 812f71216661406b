"""The systemd units: what systemd's tools say of them, and the daemon as they would start it."""

import json
import os
import re
import shlex
import signal
import stat
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

from support.plain import PlainProject
from support.processes import PATIENCE_SECONDS, wait_until
from support.systemd import analyze
from support.winnow import Variables, Winnow

UNITS = "lib/systemd/user"


def settings(unit: Path, name: str) -> list[str]:
    return re.findall(rf"^{name}=(.*)$", unit.read_text(), re.MULTILINE)


def system_calls(names: list[str]) -> set[str]:
    """The calls that these names of calls and groups stand for."""
    calls = {name for name in names if not name.startswith("@")}
    if groups := [name for name in names if name.startswith("@")]:
        listing = analyze("syscall-filter", *groups)
        calls |= system_calls(re.findall(r"^ +([@\w-]+)$", listing, re.MULTILINE))
    return calls


def allowed_calls(service: Path) -> set[str]:
    allowed, denied = settings(service, "SystemCallFilter")
    return system_calls(allowed.split()) - system_calls(denied.removeprefix("~").split())


@pytest.fixture
def login(prefix: Path) -> Iterator[Variables]:
    """The variables of a user who has logged in, and has no WINNOW_HOME."""
    with tempfile.TemporaryDirectory() as folder:
        variables = {"XDG_RUNTIME_DIR": folder, "XDG_CACHE_HOME": f"{folder}/c", "WINNOW_HOME": ""}
        yield variables
        Winnow(prefix / "bin", Path())("stop", env=variables)


@contextmanager
def activated(prefix: Path, login: Variables, *wrapper: str | Path) -> Iterator[tuple[int, Path]]:
    """Listens as the socket unit says. The process becomes the service's on a connection."""
    (address,) = settings(prefix / UNITS / "winnowd.socket", "ListenStream")
    (mode,) = settings(prefix / UNITS / "winnowd.socket", "DirectoryMode")
    (command,) = settings(prefix / UNITS / "winnowd.service", "ExecStart")
    socket = Path(address.replace("%t", login["XDG_RUNTIME_DIR"]))
    socket.parent.mkdir(int(mode, 8))
    passed = [f"--setenv={name}={value}" for name, value in login.items()]
    call = ["systemd-socket-activate", f"--listen={socket}", *passed, *wrapper]
    with subprocess.Popen([*call, *shlex.split(command)]) as process:
        try:
            wait_until(socket.exists)
            yield process.pid, socket
            assert process.wait(PATIENCE_SECONDS) == 0
        finally:
            process.kill()


def test_systemd_accepts_the_units(prefix: Path) -> None:
    assert analyze("verify", "--man=no", *(prefix / UNITS).iterdir()) == ""


def test_the_service_is_hardened(prefix: Path) -> None:
    report = analyze("security", "--offline=true", prefix / UNITS / "winnowd.service")
    (exposure,) = re.findall(r"Overall exposure level for winnowd.service: ([\d.]+)", report)
    assert float(exposure) < 6.5  # With no setting, it is above 9.


def test_a_build_starts_the_service_and_it_keeps_within_its_filter(
    prefix: Path, login: Variables, plain: PlainProject, tmp_path: Path
) -> None:
    winnow = plain.winnow = Winnow(prefix / "bin", plain.winnow.home)
    trace = tmp_path / "trace"
    strace = ["strace", "--daemonize", "--follow-forks", "--quiet=all", f"--output={trace}"]
    with activated(prefix, login, *strace) as (pid, socket):
        plain.add("class CartTest { @Test void total() {} }")
        plain.git("init", "--quiet")
        plain.record(env=login)
        assert list(plain.run(env=login).tests.skipped) == ["CartTest#total"]
        for query in (["why"], ["report", "-o", "page.html"], ["gc"]):
            assert winnow(*query, cwd=plain.root, env=login).returncode == 0
        status = json.loads(winnow("status", "--format", "json", env=login).stdout)
        assert (status["pid"], status["socket"]) == (pid, str(socket))
        os.kill(pid, signal.SIGTERM)

    assert stat.S_ISSOCK(socket.stat().st_mode)  # It is the manager's.
    calls = trace.read_text()
    made = set(re.findall(r"^\d+ +(\w+)\(", calls, re.MULTILINE))
    assert "accept4" in made
    assert made - allowed_calls(prefix / UNITS / "winnowd.service") == set()
    assert set(re.findall(r" socket(?:pair)?\((\w+)", calls)) <= {"AF_UNIX"}
    assert not re.search(r"PROT_WRITE\|PROT_EXEC| mprotect\(.*PROT_EXEC", calls)
