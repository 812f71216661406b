"""Watches processes that run beside a test."""

import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from support.winnow import Variables, Winnow

PATIENCE_SECONDS = 60


def wait_until(condition: Callable[[], object]) -> None:
    end = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < end, "the condition never held"
        time.sleep(0.02)


def has_ended(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


def start(
    winnow: Winnow, *arguments: str | Path, cwd: Path | None = None, env: Variables | None = None
) -> subprocess.Popen[str]:
    """Starts `winnow ARGUMENTS` on pipes, as the leader of a new process group."""
    return subprocess.Popen(
        [winnow.program, *arguments],
        cwd=cwd,
        env=winnow.environment(env),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def finish(process: subprocess.Popen[str]) -> subprocess.CompletedProcess[str]:
    stdout, stderr = process.communicate(timeout=PATIENCE_SECONDS)
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)
