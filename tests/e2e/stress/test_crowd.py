"""Many clients of several projects at once, among them some that stall or send garbage."""

import os
import random
import re
import shutil
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from support.depot import Depot
from support.jars import Jars
from support.messages import Request, dial, framed, without
from support.plain import PlainProject
from support.processes import wait_until
from support.protocol import varint
from support.tape import Tape, tape_run
from support.winnow import Winnow

SECONDS = float(os.environ.get("WINNOW_STRESS_SECONDS", "5"))
SANITIZED_DAEMON = os.environ.get("WINNOW_STRESS_DAEMON")
CLIENTS, UNRULY_CLIENTS, PROJECTS = 64, 16, 4
STALL_SECONDS = 30
SUPPRESSIONS = Path(__file__).with_name("tsan-suppressions.txt")
SANITIZERS = {
    "ASAN_OPTIONS": "quarantine_size_mb=8",  # What it holds back would look like growth.
    "TSAN_OPTIONS": f"halt_on_error=1 suppressions={SUPPRESSIONS}",
}


def ask(path: str, request: Request):
    with dial(path) as line:
        answer = line.ask(request)
    assert not answer.HasField("failure"), answer
    return without(answer, "record_time_micros", "time_micros")


def play(path: str, tape: Tape) -> list:
    answers = [answer for _, answer in tape.play(path)]
    assert not any(answer.HasField("failure") for answer in answers), answers
    return [without(each, "record_time_micros") for each in answers if not each.run_begun.run]


def errands_of(depot: Depot, winnow: Winnow, other: Winnow, path: str) -> tuple[dict, Tape]:
    """The project is recorded, and then has a bug. Its runs store results under other names, so
    that no errand changes the answer to another."""
    project = depot.project
    depot.become("good")
    taped = tape_run(project, winnow)
    depot.become("bug")
    tape = tape_run(project, other).renamed("_again", keep=False)
    [caller] = [each.request.begin_run.caller for each in taped.turns if each.kind == "begin_run"]
    versions = {"before": "versions/good/out", "after": "versions/bug/out"}
    requests = {
        "select": {"caller": caller},
        "why": {"caller": caller, "test": "Aisle1Test#many"},
        "graph": {"caller": caller, "subject": "Aisle2Test#few"},
        "reachers": {"caller": caller, "subject": "shop.Shelf"},
        "coverage": {"caller": caller},
        "changes": {"caller": caller, "before": "versions/good", "after": "versions/bug"},
        "verify": {"caller": caller, **versions},
        "config": {"caller": caller},
    }
    errands = {kind: partial(ask, path, Request(**{kind: requests[kind]})) for kind in requests}
    errands["record"] = partial(play, path, tape)
    errands["plan"] = partial(play, path, taped.only_asking())
    return {(project.root.name, kind): errand for kind, errand in errands.items()}, tape


def misbehave(path: str, tape: Tape, chance: random.Random, end: float) -> str:
    def linger() -> None:
        time.sleep(max(0, min(chance.uniform(0, 1.5 * STALL_SECONDS), end - time.monotonic())))

    kind = chance.choice(["noise", "framed noise", "stall", "deaf", "hasty", "abandon"])
    [caller] = [each.request.begin_run.caller for each in tape.turns if each.kind == "begin_run"]
    query = Request(select={"caller": caller})
    with suppress(ConnectionResetError, BrokenPipeError), dial(path, greet=kind != "noise") as line:
        if kind == "noise":
            line.socket.sendall(chance.randbytes(chance.randrange(1, 5000)))
        elif kind == "framed noise":  # In a trace, which this connection has no right to send.
            line.socket.sendall(framed(b"\x42" + framed(chance.randbytes(chance.randrange(200)))))
        elif kind == "stall":
            line.socket.sendall(varint(1 << 20) + bytes(chance.randrange(1 << 16)))
            linger()
        elif kind == "deaf":
            line.socket.sendall(framed(Request(status={}).SerializeToString()) * 1000)
            linger()
        elif kind == "hasty":
            line.send(query)
        else:
            list(islice(tape.play(path), chance.randrange(len(tape.turns))))
    return kind


def keep_asking(serial: dict, errands: dict, seed: int, end: float) -> Counter:
    chance, done = random.Random(seed), Counter()
    while not done or time.monotonic() < end:
        name = chance.choice(list(errands))
        assert errands[name]() == serial[name], name
        done["answers"] += 1
        time.sleep(chance.uniform(0, 1))
    return done


def keep_misbehaving(path: str, tapes: list[Tape], seed: int, end: float) -> Counter:
    chance, done = random.Random(seed), Counter()
    while not done or time.monotonic() < end:
        done[misbehave(path, chance.choice(tapes), chance, end)] += 1
        time.sleep(chance.uniform(0, 1))
    return done


def keep_house(project: PlainProject, end: float) -> Counter:
    """Rewrites the store, and merges its own records into it, now and then."""
    done, bundle = Counter(), str(project.root.with_name("records.winnow"))
    while not done or time.monotonic() < end:
        for chore in ["gc"], ["export", bundle], ["import", bundle]:
            assert project.ask(*chore).returncode == 0
            done[chore[0]] += 1
        time.sleep(max(0, min(20, end - time.monotonic())))
    return done


def watch_memory(pid: int, end: float) -> list[int]:
    """In KiB, less the store's mapped file."""
    samples = []
    while time.monotonic() < end:
        samples.append(
            int(re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
        )
        time.sleep(0.5)
    return samples


def assert_flat(samples: list[int], tell: Callable[..., None]) -> None:
    """The first fifth is for warming up. A short run shows nothing. A sanitizer keeps a record of
    every thread that there has been, and ASan looks for leaks itself."""
    size = len(samples) // 5
    if size >= 20:
        fifths = [statistics.median(samples[n * size : (n + 1) * size]) for n in range(5)]
        tell("crowd: median KiB in each fifth of the time:", fifths)
        assert SANITIZED_DAEMON or fifths[4] <= 1.15 * fifths[1] + 4096


def test_a_crowd_gets_the_answers_of_a_lone_client(
    winnow: Winnow, other: Winnow, jars: Jars, tmp_path: Path, tell: Callable[..., None]
) -> None:
    program = SANITIZED_DAEMON or winnow.binaries / "winnowd"
    env = winnow.environment({**SANITIZERS, "WINNOW_STALL_SECONDS": str(STALL_SECONDS)})
    with (tmp_path / "log").open("w") as log:
        daemon = subprocess.Popen([program], env=env, stderr=log)
    wait_until(lambda: winnow("status").returncode == 0)
    path, errands, tapes = winnow.json("status")["socket"], {}, []
    first = Depot(PlainProject(tmp_path / "project0", winnow, jars)).build()
    for number in range(PROJECTS):
        depot = Depot(PlainProject(tmp_path / f"project{number}", winnow, jars))
        if number:
            shutil.copytree(first.project.root, depot.project.root)
        own, tape = errands_of(depot, winnow, other, path)
        errands |= own
        tapes.append(tape)
        play(path, tape)
    serial = {name: errand() for name, errand in errands.items()}

    end = time.monotonic() + SECONDS
    with ThreadPoolExecutor(CLIENTS + 2) as pool:
        unruly = [partial(keep_misbehaving, path, tapes)] * UNRULY_CLIENTS
        orderly = [partial(keep_asking, serial, errands)] * (CLIENTS - UNRULY_CLIENTS)
        clients = [pool.submit(each, seed, end) for seed, each in enumerate(unruly + orderly)]
        clients.append(pool.submit(keep_house, first.project, end))
        memory = pool.submit(watch_memory, daemon.pid, end)
    wait_until(lambda: daemon.poll() is not None or winnow.json("status")["connections"] == 1)
    daemon.terminate()
    status, said = daemon.wait(), (tmp_path / "log").read_text()
    assert status == 0, "\n".join(line for line in said.splitlines() if "winnowd: " not in line)
    tell("crowd:", dict(sum((client.result() for client in clients), Counter())))
    assert_flat(memory.result(), tell)
