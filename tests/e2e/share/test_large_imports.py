"""Bundles of many pieces, and imports that are cut short."""

import os
import random
import resource
import signal
from pathlib import Path

import pytest

from support import bundles, processes
from support.protocol import varint
from support.winnow import Winnow

COPIES = 300
RECORDS = 3 * COPIES


@pytest.fixture(scope="module")
def many(passes: Path) -> Path:
    """Copies of a recording of three tests, each with other names, among megabytes of noise."""
    *entries, recording = bundles.entries(passes.read_bytes())
    own_id = bundles.recording_id(recording)
    dice = random.Random(0)
    for number in range(COPIES):
        noise = dice.randbytes(10_000)
        copy = recording.replace(own_id, dice.randbytes(len(own_id)))
        for name in (b"#total", b"#label", b"#flaky"):
            copy = copy.replace(name, name[:2] + b"%04d" % number)
        entries += [b"\x0a" + varint(len(noise)) + noise, copy]
    path = passes.with_name("many.bundle")
    path.write_bytes(bundles.of_entries(entries))
    return path


def check_resumption(winnow: Winnow, many: Path) -> None:
    stored = winnow.json("export", winnow.home / "so-far.bundle")
    assert stored["records"] == 3 * stored["recordings"] > 0
    assert winnow.json("import", many)["new_records"] == RECORDS - stored["records"]


def test_a_killed_daemon_keeps_whole_recordings(winnow: Winnow, many: Path) -> None:
    winnow.json("export", winnow.home.with_name("empty.bundle"))
    daemon = winnow.json("status")["pid"]
    importing = processes.start(winnow, "import", many)
    processes.wait_until(lambda: winnow.json("status")["records"])
    os.kill(daemon, signal.SIGKILL)
    processes.finish(importing)
    processes.wait_until(lambda: processes.has_ended(daemon))
    check_resumption(winnow, many)


def test_a_store_that_cannot_grow_keeps_whole_recordings(winnow: Winnow, many: Path) -> None:
    winnow.json("export", winnow.home.with_name("empty.bundle"))
    daemon = winnow.json("status")["pid"]
    limits = resource.prlimit(daemon, resource.RLIMIT_FSIZE)
    resource.prlimit(daemon, resource.RLIMIT_FSIZE, (2 << 20, limits[1]))
    done = winnow("import", many)
    assert done.returncode == 7
    assert "cannot write to the store" in done.stderr
    resource.prlimit(daemon, resource.RLIMIT_FSIZE, limits)
    check_resumption(winnow, many)


def test_a_fault_in_the_last_piece_keeps_out_the_first(winnow: Winnow, many: Path) -> None:
    short = winnow.home.with_name("short.bundle")
    short.write_bytes(many.read_bytes()[:-1])
    assert winnow("import", short).returncode == 5
    assert winnow.json("status")["records"] == 0
