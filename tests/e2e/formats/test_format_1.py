"""What winnow 0.1.0 stored and said, which every later version must read. Never remake these files.

In the folder 1/:
  project.tar.gz  the versions `good` and `bug` of a project, compiled
  exchange.bin    a Tape of a run of `good` in /tmp/shop, less the JVM's jars, home and settings
  data.mdb.gz     the store that this run left, for little-endian machines of 64 bits
"""

import gzip
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

from support.messages import without
from support.tape import Tape, socket_of
from support.winnow import Winnow

FILES = Path(__file__).with_name("1")
BROKEN_BY_BUG = {"shop.Aisle0Test#many", "shop.Aisle1Test#many"}
CHANCE_FIELDS = ("software_version", "record_time_micros")


def check_out(root: Path) -> None:
    """Its one commit is always the same, and so names the same project."""
    with tarfile.open(FILES / "project.tar.gz") as archive:
        archive.extractall(root, filter="data")
    become(root, "good")
    person = {"NAME": "Test", "EMAIL": "test@example.invalid", "DATE": "2026-01-01T00:00:00Z"}
    env = {f"GIT_{role}_{key}": person[key] for role in ("AUTHOR", "COMMITTER") for key in person}
    env |= {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    for call in ["init", "--object-format=sha1"], ["commit", "--allow-empty", "--message=Begin"]:
        subprocess.run(["git", *call, "--quiet"], cwd=root, env=env, check=True)


def become(root: Path, version: str) -> None:
    shutil.copytree(root / "versions" / version, root, dirs_exist_ok=True)


def move_paths(message, root: Path) -> None:
    def moved(text: str) -> str:
        return text.replace("/tmp/shop", str(root))

    for field, value in message.ListFields():
        if field.message_type:
            for part in value if field.is_repeated else [value]:
                move_paths(part, root)
        elif field.type == field.TYPE_STRING and field.is_repeated:
            value[:] = map(moved, list(value))
        elif field.type == field.TYPE_STRING:
            setattr(message, field.name, moved(value))


@pytest.fixture
def tape(tmp_path: Path) -> Tape:
    check_out(tmp_path)
    tape = Tape.unpack((FILES / "exchange.bin").read_bytes())
    for turn in tape.turns:
        move_paths(turn.request, tmp_path)
        move_paths(turn.response, tmp_path)
    return tape


def assert_selects(tape: Tape, path: str, root: Path) -> None:
    assert [each.run for each in tape.plan(path).values()] == [False] * 6
    become(root, "bug")
    assert {test for test, each in tape.plan(path).items() if each.run} == BROKEN_BY_BUG


def test_the_exchange_gets_the_same_answers(winnow: Winnow, tape: Tape, tmp_path: Path) -> None:
    path = socket_of(winnow)
    for turn, answer in tape.play(path):
        if turn.kind == "begin_run":
            assert len(answer.run_begun.run) == len(turn.response.run_begun.run)
        else:
            assert without(answer, *CHANCE_FIELDS) == without(turn.response, *CHANCE_FIELDS)
    assert_selects(tape, path, tmp_path)


def test_the_store_opens_whole(winnow: Winnow, tape: Tape, tmp_path: Path) -> None:
    store = winnow.home / "store"
    store.mkdir(parents=True)
    (store / "data.mdb").write_bytes(gzip.decompress((FILES / "data.mdb.gz").read_bytes()))
    path = socket_of(winnow)
    assert winnow.json("status")["records"] == 6
    assert_selects(tape, path, tmp_path)
