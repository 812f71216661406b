"""scale-bench on small projects: its checks, and its records against the real recorder's."""

import json
import os
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[3]
PROGRAMS = Path(os.environ.get("WINNOW_BIN", REPOSITORY / "build/bin")).resolve()
TOOL = PROGRAMS.parent / "tests/bench/scale-bench"
RUNNER = REPOSITORY / "tests/scenarios/harness/RunTests.java"
JARS = (
    "junit-jupiter-api junit-jupiter-engine junit-platform-commons junit-platform-engine "
    "junit-platform-launcher opentest4j apiguardian-api"
)
JUNIT = ":".join(f"/usr/share/java/{name}.jar" for name in JARS.split())


def bench(*arguments, programs=PROGRAMS):
    command = [TOOL, *arguments, "--programs", programs, "--classes", "200"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def output_of(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def winnow(tmp_path):
    """Runs winnow in the generated project, with one of two homes."""

    def call(home, *arguments):
        done = subprocess.run(
            [PROGRAMS / "winnow", *arguments],
            cwd=tmp_path / "work/project",
            env={**os.environ, "WINNOW_HOME": str(tmp_path / home)},
            capture_output=True,
            text=True,
            check=False,
        )
        return output_of(done)

    yield call
    for home in "work/home", "other-home":
        call(home, "stop")


def test_every_figure_is_printed(tmp_path):
    lines = output_of(bench("measure", tmp_path / "work", "--rounds", "2", "--snapshots", "4"))
    targets = re.findall(r"target (\d+)", lines)
    assert targets == "10 300 4 3 1 300 300 4 15 300 300".split()
    assert len(re.findall(r"\d x (stat|read)", lines)) == 9


def test_a_wrong_answer_ends_the_measurement(tmp_path):
    programs = tmp_path / "bin"
    programs.mkdir()
    (programs / "winnowd").symlink_to(PROGRAMS / "winnowd")
    (programs / "winnow").write_text(f'#!/bin/sh\n"{PROGRAMS}/winnow" "$@" | tail -n +2\n')
    (programs / "winnow").chmod(0o755)
    done = bench("measure", tmp_path / "work", "--rounds", "1", programs=programs)
    assert done.returncode == 1
    assert "reaches the edit, and was skipped" in done.stderr


def test_generated_records_select_what_real_ones_do(tmp_path, winnow):
    work = tmp_path / "work"
    output_of(bench("generate", work))
    sources = [RUNNER, *(work / "project/src").rglob("*.java")]
    subprocess.run(["javac", "-cp", JUNIT, "-d", tmp_path / "compiled", *sources], check=True)
    shutil.rmtree(tmp_path / "compiled/com")
    path = f"target/test-classes:target/classes:{tmp_path / 'compiled'}:{JUNIT}"
    java = ["java", "-cp", path, "RunTests", "target/test-classes", tmp_path / "outcomes"]
    winnow("other-home", "run", "--", *java)
    assert (tmp_path / "outcomes").read_text().count("pass ") == 1000

    for edits in range(1, 9):
        reached = set(output_of(bench("edit", work, "--edits", str(edits))).split())
        for home in "work/home", "other-home":
            assert set(winnow(home, "select").split()) == reached, (edits, home)
        assert 0 < len(reached) < 1000


def test_a_warm_daemon_answers_as_a_new_one_does(tmp_path, winnow):
    """Classes are rewritten in place, with their sizes and modification times."""
    work = tmp_path / "work"
    output_of(bench("generate", work, "--snapshots", "5"))
    shutil.copytree(work / "home/store", tmp_path / "other-home/store")
    classes = sorted((work / "project/target/classes").rglob("*[a-z][1-9].class"))
    originals, chance, counts = {}, random.Random(1), set()
    for _ in range(12):
        path = chance.choice([*originals, *chance.sample(classes, 6)])
        content, times = path.read_bytes(), path.stat()
        place = chance.choice(list(re.finditer(rb"\x11..\x60\xac", content, re.DOTALL))).start()
        edited = content[: place + 1] + b"\x50" + content[place + 2 :]
        path.write_bytes(originals.pop(path, edited))
        if path.read_bytes() == edited:
            originals[path] = content
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
        warm = winnow("work/home", "select", "--format", "json")
        assert warm == winnow("other-home", "select", "--format", "json")
        winnow("other-home", "stop")
        counts.add(sum(each["run"] for each in json.loads(warm)["decisions"]))
    assert len(counts) > 6
