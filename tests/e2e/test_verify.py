"""`winnow verify` on git revisions: scratch checkouts, builds, claims and signals."""

import json
import os
import signal
from collections.abc import Callable
from pathlib import Path

import pytest

from support.maven import MavenProject, dependency, pom
from support.plain import QUICK_JVM
from support.processes import PATIENCE_SECONDS, finish, start, wait_until
from support.winnow import Finished

CART = """
    package shop;
    public class Cart {
      public int total(int price) {
        return price + shipping(price);
      }
      int shipping(int price) {
        return price > 100 ? 0 : 5;
      }
    }"""
JAVAC = ["javac", *(f"-J{flag}" for flag in QUICK_JVM), "-d", "out", "src/main/java/shop/Cart.java"]
NOT_PROVED, BUILD_FAILED = 8, 9


@pytest.fixture
def scratch(tmp_path: Path) -> Path:
    """The TMPDIR of `verify`."""
    (tmp_path / "scratch").mkdir()
    return tmp_path / "scratch"


@pytest.fixture
def shop(project: MavenProject) -> MavenProject:
    """Has two commits, of which the second renames a method."""
    project.write({"main/shop/Cart.java": CART})
    project.commit("Add the cart")
    project.edit("main/shop/Cart.java", "shipping", "postage", count=2)
    project.commit("Rename shipping")
    return project


def verify(project: MavenProject, scratch: Path, *arguments: str, **variables: str) -> Finished:
    done = project.ask("verify", *arguments, env={"TMPDIR": str(scratch), **variables})
    assert list(scratch.glob("winnow-*")) == []
    return done


def files_of(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_refactoring_passes_and_the_checkout_is_untouched(
    shop: MavenProject, scratch: Path
) -> None:
    shop.edit("main/shop/Cart.java", "100", "uncommitted")
    before = files_of(shop.root)
    git = shop.root / ".git"  # As a hook has them.
    hook = {"GIT_DIR": str(git), "GIT_INDEX_FILE": str(git / "index")}
    done = verify(shop, scratch, "--if-claimed", "HEAD~1..", "--", *JAVAC, **hook)
    assert done.returncode == 0
    heading, refactoring, tag, verdict = done.stdout.splitlines()
    assert (heading, refactoring.split()[:2]) == ("Refactorings:", ["Rename", "Method"])
    assert tag.strip() == "pure"
    assert verdict == "proved: 3 changes, all preserving; 1 refactoring: 1 pure"
    assert files_of(shop.root) == before


def test_maven_with_a_bug_and_another_dependency(shop: MavenProject, scratch: Path) -> None:
    shop.edit("main/shop/Cart.java", "> 100", ">= 100")
    shop.write({"pom.xml": pom(dependencies=dependency("org.opentest4j:opentest4j:1.3.0"))})
    shop.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor")
    shop.path("vendor").mkdir()
    shop.commit()
    maven = ["mvn", "--batch-mode", "compile"]
    done = verify(shop, scratch, "--format", "json", "HEAD~2", "HEAD", "--", *maven)
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["applies"], answer["proved"]) == (NOT_PROVED, True, False)
    assert "BUILD SUCCESS" in done.stderr
    assert [(each["path"], each["state"], each["passes"]) for each in answer["files"]] == [
        ("pom.xml", "changed", False),
        ("vendor", "added", False),
    ]
    assert "diverging" in {answer["changes"][index]["verdict"] for index in answer["not_proved"]}
    (renaming,) = answer["refactorings"]
    assert (renaming["tag"], renaming["file"]) == ("mixed", "src/main/java/shop/Cart.java")


@pytest.mark.parametrize(
    ("build", "status", "message"),
    [
        ("grep -q shipping -r src", BUILD_FAILED, "the build of 'HEAD' failed with status 1"),
        ("no-such-build", BUILD_FAILED, "command not found"),
        ("true", 5, "'HEAD~1' has no class files"),
    ],
)
def test_a_build_that_gives_nothing(
    shop: MavenProject, scratch: Path, build: str, status: int, message: str
) -> None:
    done = verify(shop, scratch, "HEAD~1", "HEAD", "--", *build.split())
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr


def test_committed_classes_are_stale(shop: MavenProject, scratch: Path) -> None:
    assert shop.winnow("run", "--", *JAVAC, cwd=shop.root).returncode == 0
    shop.path("out").rename(shop.path("zzz"))  # So that they are checked out last.
    shop.commit()
    shop.edit("main/shop/Cart.java", "> 100", "> 200")
    shop.commit()
    assert verify(shop, scratch, "HEAD~1", "HEAD", "--", "true").returncode == 6


def test_sides_that_cannot_be_verified(shop: MavenProject, scratch: Path) -> None:
    for line, message in [
        ("HEAD~1 HEAD", "'HEAD~1' is a revision, which must be built"),
        ("nowhere HEAD -- true", "unknown revision 'nowhere'"),
        ("src src -- true", "not for folders or jars"),
        ("src src", "'src' has no class files"),
    ]:
        done = verify(shop, scratch, *line.split())
        assert (done.returncode, done.stdout) == (5, "")
        assert message in done.stderr


CLAIMS = [
    "Refactor the cart",
    "refactor(cart)!: split it",
    "style: indent",
    "Tidy\n\nRenamed a few things",
    "Moves Cart",
    "chore: clean-up",
    "Cleaning up",
    "CLEANUP",
    "Reformatted",
]
OTHERS = ["Remove the cart", "Removed a movie", "Call move() and move_to", "fix: move the check"]


def test_claims(shop: MavenProject, scratch: Path) -> None:
    for message in CLAIMS + OTHERS:
        shop.git("commit", "--quiet", "--allow-empty", "--message", message)
        done = verify(shop, scratch, "--if-claimed", "HEAD~1", "HEAD", "--", "false")
        assert done.returncode == (BUILD_FAILED if message in CLAIMS else 0), message
    assert done.stdout == "not verified: no refactoring is claimed in 1 commit message\n"
    done = verify(shop, scratch, "--if-claimed", "--format=json", "HEAD~4...", "--", "false")
    assert json.loads(done.stdout) == {"applies": False, "proved": False, "claim": None}
    assert verify(shop, scratch, "--if-claimed", "HEAD~5..", "--", "false").returncode != 0


def test_a_shallow_clone_may_hide_the_claim(shop: MavenProject, scratch: Path) -> None:
    shop.git("branch", "base", "HEAD~1")
    shop.git("commit", "--quiet", "--allow-empty", "--message", "Answer the review")
    shop.git("clone", "--quiet", "--depth=1", "--no-single-branch", shop.root.as_uri(), "clone")
    done = verify(shop.module("clone"), scratch, "--if-claimed", "origin/base..", "--", "false")
    assert done.returncode == 5
    assert "too shallow" in done.stderr


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.killpg, signal.SIGTERM), (os.kill, signal.SIGTERM), (os.kill, signal.SIGKILL)],
)
def test_a_signal_leaves_nothing_behind(
    shop: MavenProject, scratch: Path, send: Callable[[int, int], None], number: signal.Signals
) -> None:
    build = ["sh", "-c", "touch started; exec cat"]
    variables = {"TMPDIR": str(scratch)}
    process = start(shop.winnow, "verify", "HEAD~1..", "--", *build, cwd=shop.root, env=variables)
    wait_until(lambda: list(scratch.glob("*/old/*/started")))
    send(process.pid, number)
    process.wait(PATIENCE_SECONDS)
    assert finish(process).returncode == (-number if number == signal.SIGKILL else 128 + number)
    assert list(scratch.iterdir()) == []
