"""Asks systemd's tools about user units, with no manager running."""

import os
import tempfile
from pathlib import Path

from support.winnow import run_command


def analyze(*arguments: str | Path) -> str:
    """All that `systemd-analyze --user` prints; it must succeed."""
    with tempfile.TemporaryDirectory() as runtime:
        environment = {**os.environ, "XDG_RUNTIME_DIR": runtime}
        done = run_command(["systemd-analyze", "--user", *arguments], None, environment)
    assert done.returncode == 0
    return done.stdout + done.stderr
