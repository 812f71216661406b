"""`winnow replay` on real histories: figures, misses, resuming, and what it leaves alone."""

import json
import os
import shlex
import signal
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytest

from support.maven import MavenProject
from support.plain import QUICK_JVM, PlainProject
from support.processes import finish, has_ended, start, wait_until
from support.project import Project
from support.shop import java_test
from support.winnow import Finished, run_command

CART = """
    class Cart {
      static int total(int price) { int fee = 5; return price + fee; }
      static String label(int count) { return count + " items"; }
    }"""
CART_TEST = """
    class CartTest {
      @Test void total() { assertTrue(Cart.total(10) > 10); }
      @Test void label() { assertEquals("1 items", Cart.label(1)); }
      @Test @Disabled void later() {}
    }"""
NOTE_TEST = """
    class NoteTest {
      @Test void reads() throws IOException {
        assertEquals(Arrays.asList("good"), Files.readAllLines(Paths.get("note.txt")));
      }
    }"""
USAGE, BAD_INPUT, BUILD_FAILED, MISSED = 2, 5, 9, 12
SEED_HISTORY = Path(__file__).resolve().parents[1] / "bench/seed-history"
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def work(tmp_path: Path) -> Path:
    return tmp_path / "work"


@pytest.fixture
def shop(plain: PlainProject) -> PlainProject:
    """Has one commit, tagged `start`, whose test.sh compiles and runs three tests."""
    launch = list(map(str, plain.command()))
    javac = ["javac", *(f"-J{flag}" for flag in QUICK_JVM), "-proc:none", "-d", "out"]
    javac += ["-cp", launch[launch.index("-cp") + 1]]
    plain.add(CART, CART_TEST, NOTE_TEST)
    plain.write(
        {
            "test.sh": f"{shlex.join(javac)} src/test/java/*.java && {shlex.join(launch)}\n",
            "note.txt": "good\n",
            ".gitignore": "out\n",
        }
    )
    plain.git("init", "--quiet")
    plain.commit("Open the shop")
    plain.git("tag", "start")
    return plain


def replay(project: Project, work: Path, *options: str, command: str = "sh test.sh") -> Finished:
    return project.ask("replay", "--work", str(work), *options, "start..", "--", *command.split())


def report(project: Project, work: Path, *options: str, command: str = "sh test.sh") -> Any:
    done = replay(project, work, "--format", "json", *options, command=command)
    assert done.returncode == 0
    return json.loads(done.stdout)


def counts(row: Any) -> tuple[int, ...]:
    return tuple(row["tests"][way] for way in ("full", "by_class", "no_proofs", "selected"))


def raise_fee(shop: PlainProject, subject: str = "Raise the fee") -> str:
    shop.change("Cart", "fee = 5", "fee = 6")
    return shop.commit(subject)


def files_of(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_each_selector_is_judged_from_the_commit_before(shop: PlainProject, work: Path) -> None:
    raise_fee(shop, "Raise <the> fee & \x01 more")
    shop.change("Cart", "int fee = 6; return price + fee;", "return price + 6;")
    shop.commit("Inline the fee")
    shop.change("Cart", "return count", "return mistake")
    shop.commit("Break the build")
    shop.change("Cart", "return mistake", "return count")
    shop.commit("Mend the build")

    answer = report(shop, work)
    changed, refactored, broken, mended = answer["commits"]
    assert answer["start"]["subject"] == "Open the shop"
    assert [counts(row) for row in (changed, refactored, mended)] == [
        (3, 2, 1, 1),
        (3, 2, 1, 0),
        (3, 0, 0, 0),
    ]
    assert broken["problem"].startswith("full run: the build failed with status 1; see ")
    assert "cannot find symbol" in Path(broken["problem"].partition("see ")[2]).read_text()
    assert (answer["measured"], counts(answer["total"])) == (3, (9, 4, 2, 1))
    assert answer["selected_against"]["tests"]["by_class"] == 0.25
    seconds = changed["test_seconds"]
    assert seconds["full"] > seconds["by_class"] > seconds["no_proofs"] == seconds["selected"] > 0
    assert set(changed["wall_seconds"]) == {"full", "selected"}

    table = replay(shop, work)
    assert " run\n" not in table.stderr
    rows = {line.split()[0]: line.split()[1:] for line in table.stdout.splitlines() if line}
    assert rows[changed["commit"][:10]][:4] == ["3", "2", "1", "1"]
    assert rows[broken["commit"][:10]][:2] == ["not", "measured:"]
    assert rows["total"][:4] == ["9", "4", "2", "1"]
    assert rows["ratio"][:3] == ["0.11", "0.25", "0.50"]

    assert replay(shop, work, "--clean", "-o", "../chart.svg").returncode == 0
    chart = ElementTree.parse(work.parent / "chart.svg").getroot()
    assert (chart.tag, len(chart.findall(f"{SVG}rect"))) == (f"{SVG}svg", 3 * (4 + 4 + 2))
    assert {"Raise <the> fee &   more", "not measured"} <= set(chart.itertext())
    assert not work.exists()


def test_an_ignored_input_makes_a_miss(shop: PlainProject, work: Path) -> None:
    shop.write({".winnow.yml": "ignore:\n  files: [note.txt]\n"})
    shop.commit("Ignore the note")
    shop.git("tag", "--force", "start")
    shop.write({"note.txt": "bad\n"})
    shop.change("Cart", "fee = 5", "fee = 0")
    commit = shop.commit("Spoil the note and the fee")
    done = replay(shop, work)
    assert done.returncode == MISSED
    assert f"miss: {commit[:10]}: shop.NoteTest#reads failed in the full run" in done.stdout
    total = json.loads(replay(shop, work, "--format", "json").stdout)["total"]
    assert (total["failed"], total["misses"]) == (2, ["shop.NoteTest#reads"])
    assert ">1 miss<" in replay(shop, work, "--format", "svg").stdout


def test_the_checkout_and_store_are_left_alone(shop: PlainProject, tmp_path: Path) -> None:
    raise_fee(shop)
    assert shop.compile().run().status == 0
    shop.winnow.stop()
    shop.change("Cart", "fee = 6", "uncommitted")
    before = files_of(shop.root), files_of(shop.winnow.home)
    cache = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "GIT_DIR": str(shop.root / ".git")}
    done = shop.ask("replay", "start..HEAD", "--", "sh", "test.sh", env=cache)
    assert done.returncode == 0
    assert (files_of(shop.root), files_of(shop.winnow.home)) == before
    homes = list(tmp_path.glob("cache/winnow-replay/project-*/*/home"))
    statuses = [shop.ask("status", env={"WINNOW_HOME": str(home)}).returncode for home in homes]
    assert statuses == [3, 3]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL], ids=["term", "kill"])
def test_a_run_that_is_cut_short_is_made_again_from_where_it_began(
    shop: PlainProject, work: Path, tmp_path: Path, number: int
) -> None:
    raise_fee(shop)
    runs, script = tmp_path / "runs", tmp_path / "build.sh"
    runs.touch()
    # The fourth run is the selected one of the commit. It stalls with its tests recorded.
    script.write_text(
        f"echo $$ $(cat built) >>{runs}; git log -1 --format=%s >built; sh test.sh\n"
        f"[ $(wc -l <{runs}) != 4 ] || {{ touch {tmp_path}/stalled; exec sleep 600; }}\n"
    )
    call = ["replay", "--work", work, "start..", "--", "sh", script]
    process = start(shop.winnow, *call, cwd=shop.root)
    for count in range(1, 5):
        wait_until(lambda count=count: len(runs.read_text().splitlines()) >= count)
    wait_until((tmp_path / "stalled").exists)
    os.kill(process.pid, number)
    assert finish(process).returncode == (128 + number if number == signal.SIGTERM else -number)
    wait_until(lambda: has_ended(int(runs.read_text().splitlines()[3].split()[0])))

    assert counts(report(shop, work, command=f"sh {script}")["total"]) == (3, 2, 1, 1)
    found = [line.partition(" ")[2] for line in runs.read_text().splitlines()]
    assert found == ["", "", *3 * ["Open the shop"]]


def test_paths_set_up_and_further_runs(shop: PlainProject, work: Path, tmp_path: Path) -> None:
    shop.git("checkout", "--quiet", "-b", "side")
    raise_fee(shop)
    shop.git("checkout", "--quiet", "-")
    shop.git("merge", "--quiet", "--no-ff", "--message", "Merge the fee", "side")
    shop.write({"note.txt": "good"})
    shop.commit("Trim the note")
    shop.write({"docs/fees.md": "Six.\n"})
    shop.commit("Document the fee")
    log = tmp_path / "log"
    answer = report(
        shop,
        work,
        *("--path", "src", "--path", "docs", "--keep-stores", "--plain"),
        *("--setup", f"echo $WINNOW_REPLAY_RUN >>{log}; rm src/test/java/CartTest.java"),
        *("--peer", "test ! -e docs"),
    )
    merged, documented = answer["commits"]
    assert (merged["subject"], counts(merged)) == ("Merge the fee", (1, 0, 0, 0))
    assert (documented["subject"], counts(documented)) == ("Document the fee", (1, 1, 1, 1))
    assert log.read_text().split() == 3 * ["full", "selected", "plain", "peer"]
    assert documented["warnings"][0].startswith("peer run: the build failed with status 1")
    assert answer["total"]["wall_seconds"]["peer"] is None
    assert answer["total"]["wall_seconds"]["plain"] > 0
    assert len(list(work.glob("commits/*/store/data.mdb"))) == 2


def test_a_hang_is_given_up_and_a_longer_range_goes_on(shop: PlainProject, work: Path) -> None:
    shop.write({"README": "A shop.\n"})
    shop.commit("Describe the shop")
    setup = ["--setup", "test ! -e hangs || sleep 600"]
    assert report(shop, work, *setup)["measured"] == 1
    shop.write({"hangs": ""})
    shop.commit("Hang")
    first, second = report(shop, work, *setup, "--timeout", "0.5")["commits"]
    assert counts(first) == (3, 0, 0, 0)
    assert second["problem"].startswith("full run: the set-up took more than 0.5 s")

    other = replay(shop, work)
    assert other.returncode == BAD_INPUT
    assert "is the work folder of another replay, with another setup" in other.stderr


@pytest.mark.parametrize(
    ("command", "problem"),
    [("no-such-tool", "the build failed with status 127"), ("true", "no test was seen")],
)
def test_a_starting_point_without_tests_ends_the_replay(
    shop: PlainProject, work: Path, command: str, problem: str
) -> None:
    raise_fee(shop)
    assert replay(shop, work, command="false").returncode == BUILD_FAILED
    done = replay(shop, work, command=command)
    assert (done.returncode, done.stdout) == (BUILD_FAILED, "")
    assert f"cannot start from {shop.git('rev-parse', 'start')[:10]}: {problem}" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("HEAD -- true", USAGE, "'HEAD' is not a range"),
        ("start..HEAD", USAGE, "the command to run is missing"),
        ("--timeout soon start.. -- true", USAGE, "'soon' is not a positive number of seconds"),
        ("--work= start.. -- true", USAGE, "the value of --work is empty"),
        ("nowhere..HEAD -- true", BAD_INPUT, "unknown revision 'nowhere'"),
        ("HEAD..start -- true", BAD_INPUT, "'HEAD..start' has no commit to replay"),
        ("--path docs start.. -- true", BAD_INPUT, "has no commit that changes what --path names"),
        ("--work src start.. -- true", BAD_INPUT, "neither empty nor the work folder of a replay"),
        ("-o no/chart.svg start.. -- true", BAD_INPUT, "cannot write 'no/chart.svg'"),
    ],
)
def test_bad_input(
    shop: PlainProject, work: Path, arguments: str, status: int, message: str
) -> None:
    raise_fee(shop)
    done = shop.ask("replay", "--work", str(work), *arguments.split())
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr
    assert shop.git("status", "--porcelain") == ""


def test_a_shallow_clone_keeps_its_records_over_many_commits(
    shop: PlainProject, work: Path, tmp_path: Path
) -> None:
    shop.git("commit", "--quiet", "--allow-empty", "--message", "Idle")
    raise_fee(shop)
    for _ in range(40):
        shop.git("commit", "--quiet", "--allow-empty", "--message", "Idle")
    shop.change("Cart", "fee = 6", "fee = 7")
    shop.commit()
    shop.git("clone", "--quiet", "--depth=43", shop.root.as_uri(), str(tmp_path / "shallow"))
    shop.root = tmp_path / "shallow"
    shop.git("tag", "start", "HEAD~42")
    assert counts(report(shop, work, "--path", "src")["total"]) == (6, 4, 2, 2)


def test_outside_a_repository(plain: PlainProject, work: Path) -> None:
    plain.add(CART)
    done = replay(plain, work)
    assert done.returncode == BAD_INPUT
    assert "not a git repository" in done.stderr
    assert not work.exists()


def test_maven_and_an_edit_to_the_pom(project: MavenProject, work: Path) -> None:
    project.write({"main/shop/Cart.java": "package shop;" + CART})
    project.write(java_test("CartTest", CART_TEST.partition("{")[2].rpartition("}")[0]))
    project.write(java_test("OtherTest", "@Test void idles() {}"))
    project.commit("Open the shop")
    project.git("tag", "start")
    project.edit("main/shop/Cart.java", "fee = 5", "fee = 6")
    project.edit("pom.xml", "</project>", "<description>A shop</description></project>")
    project.commit("Raise the fee")
    answer = report(project, work, "--keep-stores", command="mvn -B -q test")
    assert counts(answer["total"]) == (3, 2, 1, 1)

    # The tool reads the work folder, and so is tried here on a real one.
    faults = work.parent / "faults"
    call = [
        sys.executable,
        SEED_HISTORY,
        work,
        "--work",
        faults,
        "--winnow",
        project.winnow.program,
    ]
    assert run_command(call, None, project.winnow.environment()).returncode == 0
    trial = json.loads((faults / "trials.jsonl").read_text())
    assert (trial["place"], trial["member"], trial["selected"]) == ("member", "total", 1)
