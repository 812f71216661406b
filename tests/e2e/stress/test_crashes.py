"""The daemon is killed, or its disk fills, while it stores records."""

import itertools
import os
import random
import shutil
import signal
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from support.depot import BROKEN_BY_BUG, Depot
from support.plain import PlainProject
from support.processes import has_ended, wait_until
from support.tape import Tape, socket_of, tape_run
from support.winnow import Winnow

KILLS = int(os.environ.get("WINNOW_STRESS_KILLS", "10"))
SEED = int(os.environ.get("WINNOW_STRESS_SEED", "1"))


@dataclass
class Bench:
    depot: Depot
    winnow: Winnow
    other: Winnow
    tapes: dict[str, Tape]
    acknowledged: list[str] = field(default_factory=list)
    serials: Iterator[int] = field(default_factory=itertools.count)

    def record(self, version: str, path: str, acknowledged: list[str]) -> bool:
        """Plays a run in which each result is also that of a test with a name never used before.
        Returns whether nothing failed."""
        tape = self.tapes[version].renamed(f"_{next(self.serials)}", keep=True)
        for turn, response in tape.play(path):
            if response.HasField("failure"):
                return False
            acknowledged += [each.test.name for each in turn.request.trace.results]
        return True

    def make_bundle(self, version: str) -> tuple[Path, list[str]]:
        """With the tests that it has records of."""
        self.other.stop()
        shutil.rmtree(self.other.home)
        path, tests, bundle = socket_of(self.other), [], self.other.home / "records.winnow"
        assert all(self.record(version, path, tests) for _ in range(6))
        assert self.other("export", bundle, cwd=self.depot.project.root).returncode == 0
        return bundle, tests

    def run_with_bug(self) -> bool:
        """Returns whether the daemon served the whole run."""
        build = self.depot.project.run()
        assert {f"shop.{test}" for test in build.tests.failed} == BROKEN_BY_BUG
        return not any(note.startswith("warning") for note in build.notes)

    def assert_sound(self, path: str, since: int = 0) -> None:
        self.depot.become("bug")
        decisions = self.tapes["good"].plan(path)
        assert {test for test, each in decisions.items() if each.run} == BROKEN_BY_BUG
        kept = self.tapes["good"].plan(path, sorted(set(self.acknowledged[since:])))
        assert [test for test, each in kept.items() if each.reason == "it has no record"] == []
        assert self.winnow.json("status")["stores_set_aside"] == 0


@pytest.fixture
def bench(plain: PlainProject, winnow: Winnow, other: Winnow) -> Bench:
    depot, tapes = Depot(plain).build(), {}
    plain.git("init", "--quiet")
    plain.commit()
    for version in "bug", "good":
        depot.become(version)
        tapes[version] = tape_run(plain, other)
    return Bench(depot, winnow, other, tapes)


def prepare(bench: Bench, work: str, version: str, path: str) -> Callable[[], bool]:
    """Gives the work, which returns whether it came to its end."""
    bench.depot.become("bug" if work == "jvm" else version)
    if work == "jvm":
        return bench.run_with_bug
    if work == "recording":
        return lambda: all(bench.record(version, path, bench.acknowledged) for _ in range(2))
    if work == "gc":
        return lambda: bench.winnow("gc").returncode == 0
    bundle, tests = bench.make_bundle(version)

    def import_bundle() -> bool:
        imported = bench.winnow("import", bundle, cwd=bench.depot.project.root).returncode == 0
        bench.acknowledged += tests if imported else []
        return imported

    return import_bundle


def is_cut_short(work: Callable[[], bool], pid: int, delay: float) -> bool:
    killer = threading.Timer(delay, os.kill, [pid, signal.SIGKILL])
    killer.start()
    finished = False
    with suppress(ConnectionError):
        finished = work()
    killer.join()
    wait_until(lambda: has_ended(pid))
    return not finished


def test_kills_lose_nothing_and_skip_no_failing_test(
    bench: Bench, winnow: Winnow, tell: Callable[..., None]
) -> None:
    """Only a kill that cuts a recording or an import short counts towards KILLS."""
    chance, seconds, cut = random.Random(SEED), {}, Counter()
    path = socket_of(winnow)
    for kind in "recording", "import", "gc", "jvm":
        work, start = prepare(bench, kind, "good", path), time.monotonic()
        assert work()
        seconds[kind] = time.monotonic() - start
    kills = 0
    for kind in itertools.cycle(
        [*["recording", "import"] * 2, "gc", "jvm", *["recording", "import"] * 3]
    ):
        since, pid = len(bench.acknowledged), winnow.json("status")["pid"]
        work = prepare(bench, kind, chance.choice(["good", "bug"]), path)
        cut[kind] += is_cut_short(work, pid, chance.uniform(0, seconds[kind]))
        kills += 1
        path = socket_of(winnow)
        bench.assert_sound(path, since)
        if cut.total() - cut["gc"] >= KILLS:
            break
        assert kills < 20 * KILLS, "the kills come too late"
    bench.assert_sound(path)
    tell(f"crashes: {kills} kills cut short {dict(cut)};", len(bench.acknowledged), "acknowledged")


@pytest.fixture
def small_disk(winnow: Winnow, tmp_path: Path) -> Iterator[Path]:
    """Puts the home on a disk of 8 MiB that only `winnow` sees. Gives the way to that view."""
    winnow.home.mkdir()
    mount = 'mount -t tmpfs -o size=8m tmpfs "$0" && echo mounted && read -r _'
    call = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, winnow.home]
    with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("needs user namespaces, to mount a small disk")
        enter = f"nsenter --target {holder.pid} --user --mount --preserve-credentials"
        wrapper = tmp_path / "winnow"
        wrapper.write_text(f'#!/bin/sh\nexec {enter} env -C "$PWD" "{winnow.program}" "$@"\n')
        wrapper.chmod(0o755)
        winnow.binaries = tmp_path
        yield Path(f"/proc/{holder.pid}/root")
        winnow.stop()


def test_a_full_disk(bench: Bench, winnow: Winnow, small_disk: Path) -> None:
    path = f"{small_disk}{socket_of(winnow)}"
    assert bench.record("good", path, bench.acknowledged)
    filler = Path(f"{small_disk}{winnow.home}/filler")
    with pytest.raises(OSError, match="No space left"):
        filler.write_bytes(bytes(8 << 20))
    assert not all(bench.record("good", path, bench.acknowledged) for _ in range(100))
    assert not prepare(bench, "import", "good", path)()
    assert "No space left" in winnow("gc").stderr
    bench.depot.become("bug")
    assert not bench.run_with_bug()
    os.kill(winnow.json("status")["pid"], signal.SIGKILL)
    assert not bench.run_with_bug()

    filler.unlink()
    winnow.stop()
    bench.assert_sound(f"{small_disk}{socket_of(winnow)}")
    assert bench.run_with_bug()
