"""`winnow export` and `winnow import`."""

import hashlib
import re
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

from support import bundles
from support.agents import BAD_MOOD, FLAKY, TESTS, TOTAL, Agents, export
from support.maven import MavenProject
from support.plain import PlainProject
from support.shop import SHOP
from support.winnow import Winnow

FORMAT_1 = Path(__file__).with_name("format-1.bundle")


def test_a_fresh_agent_skips_what_passed_elsewhere_and_runs_what_a_bug_reaches(
    agents: Agents, origin: PlainProject, passes: Path
) -> None:
    agent = agents.clone(origin, "--depth=1")
    counts = {"files": 1, "recordings": 1, "records": 3, "new_records": 3}
    assert agent.winnow.json("import", passes, cwd=agents.folder) == counts
    assert agent.winnow.json("import", passes) == {**counts, "new_records": 0}
    assert set(agent.run().tests.skipped) == TESTS
    agent.change("Cart", "price * count", "price + count")
    tests = agent.compile().run().tests
    assert tests.ran == tests.failed == {TOTAL}


def test_an_old_pass_with_a_fast_clock_hides_no_failure_in_either_order(
    agents: Agents, origin: PlainProject, passes: Path
) -> None:
    def set_a_day_ahead(text: str) -> str:
        pattern = r"(time_micros|sequence): (\d+)"
        return re.sub(pattern, lambda found: f"{found[1]}: {int(found[2]) + 86400 * 10**6}", text)

    ahead = agents.folder / "ahead.bundle"
    ahead.write_bytes(bundles.edit_recordings(passes.read_bytes(), set_a_day_ahead))
    unlucky = agents.clone(origin)
    assert unlucky.run(env=BAD_MOOD).tests.failed == {FLAKY}
    failure = export(unlucky)
    for order in ([ahead, failure], [failure, ahead]):
        agent = agents.clone(origin)
        agent.winnow.json("import", *order)
        assert agent.run().tests.ran == {FLAKY}
    # That pass knew of the failure, and so settles it wherever it goes.
    unlucky.winnow.json("import", ahead, export(agent))
    assert unlucky.selected() == {}


def test_a_store_that_knows_the_project_by_another_id_takes_its_records(
    agents: Agents, origin: PlainProject, passes: Path
) -> None:
    agent = agents.clone(origin, "--depth=1")
    agent.git("remote", "set-url", "origin", "https://git.example.invalid/shop.git")
    assert agent.run("class:shop.MoodTest").tests.ran == {FLAKY}
    agent.winnow.json("import", passes)
    assert agent.run().tests.ran == set()


def test_copies_without_a_repository_find_each_others_records(
    agents: Agents, origin: PlainProject, passes: Path
) -> None:
    first, second = agents.clone(origin), agents.clone(origin)
    shutil.rmtree(first.root / ".git")
    shutil.rmtree(second.root / ".git")
    first.winnow.json("import", passes)
    assert first.run().tests.ran == set()
    bundle = export(first)
    assert hashlib.sha256(f"folder {first.root}".encode()).digest() not in bundles.expand(
        bundle.read_bytes()
    )
    second.winnow.json("import", bundle)
    assert second.run().tests.ran == set()


def test_a_bundle_has_no_checkout_path_and_no_value_of_a_setting(agents: Agents) -> None:
    first = agents.found(
        """class SecretTest {
          @Test void reads() {
            assertNotNull(System.getenv("API_TOKEN"));
            assertNotNull(System.getProperty("db.password"));
            assertFalse(new TreeMap<>(System.getenv()).isEmpty());
          }
          @Test void namesAFile() {
            assertFalse(new File(System.getenv("KEY_NAME") + ".pem").exists());
          }
          @Test void namesItsCheckout() {
            assertFalse(new File("cache" + "/:" + new File("").getAbsolutePath()).exists());
          }
          @Test void readsAFile() throws IOException {
            Files.readAllBytes(Paths.get(".gitignore").toAbsolutePath());
          }
          @Test void starts() throws Exception {
            new ProcessBuilder(new File("tool").getAbsolutePath(), System.getenv("API_TOKEN"))
                .start().waitFor();
          }
        }"""
    )
    first.write({"tool": "#!/bin/sh\n"})
    first.path("tool").chmod(0o755)
    first.commit()
    secrets = {"API_TOKEN": "s3cret-token", "KEY_NAME": "s3cret-name", "UNREAD": "s3cret-unread"}
    second = agents.clone(first)
    first.flags = second.flags = ["-Ddb.password=s3cret-password"]
    assert first.run(env=secrets).status == 0

    content = bundles.expand(export(first).read_bytes())
    assert b"API_TOKEN" in content
    assert b"./tool" in content
    assert b"s3cret" not in content
    assert first.root.name.encode() not in content

    second.winnow.json("import", export(first))
    withheld = {"SecretTest#namesAFile", "SecretTest#namesItsCheckout"}
    assert second.run(env=secrets).tests.ran == {*withheld, "SecretTest#starts"}


def test_maven_builds_at_other_paths_share_their_records(agents: Agents) -> None:
    first = MavenProject.create(agents.folder / "first-checkout", agents.client())
    first.write(SHOP)
    first.commit()
    second = MavenProject(agents.folder / "second", agents.client())
    first.git("clone", "--quiet", "--depth=1", first.root.as_uri(), str(second.root))
    ran = first.run().tests.ran
    assert b"first-checkout" not in bundles.expand(export(first).read_bytes())
    second.winnow.json("import", export(first))
    tests = second.run().tests
    assert (tests.ran, set(tests.skipped)) == (set(), ran)


def flip(bundle: bytes, place: int) -> bytes:
    return bundle[:place] + bytes([bundle[place] ^ 16]) + bundle[place:][1:]


def replacing(pattern: str, new: str) -> Callable[[bytes], bytes]:
    return lambda bundle: bundles.edit_recordings(bundle, lambda text: re.sub(pattern, new, text))


def in_snapshot(old: bytes, new: bytes) -> Callable[[bytes], bytes]:
    return lambda bundle: bundles.of_entries(
        entry.replace(old, new) if entry[0] >> 3 == 2 else entry
        for entry in bundles.entries(bundle)
    )


FAULTS: dict[str, tuple[Callable[[bytes], bytes], str]] = {
    "empty": (lambda _: b"", "not a bundle"),
    "text": (lambda _: b"<html>Not found</html>", "not a bundle"),
    "other zstd": (lambda _: bundles.seal(b"some other file" * 9), "not a bundle"),
    "half": (lambda bundle: bundle[: len(bundle) // 2], "cut short"),
    "no trailer": (lambda bundle: bundle[:-40], "cut short"),
    "longer": (lambda bundle: bundle + b"\n", "something follows its end"),
    "checksum": (lambda bundle: flip(bundle, -1), "checksum does not match"),
    "frame header": (lambda bundle: flip(bundle, 4), "damaged"),
    "middle": (lambda bundle: flip(bundle, len(bundle) // 2), "damaged|malformed|without"),
    "newer": (lambda _: bundles.seal(b"winnow bundle 2\n?"), "format 2.*upgrade winnow"),
    "huge entry": (lambda _: bundles.seal(bundles.TITLE + b"\xff" * 4), "limit of 257 MiB"),
    "bomb": (
        lambda _: bundles.of_entries([b"\x0a\x80\x80\x80\x04" + bytes(8 << 20)] * 40),
        "expands beyond the limit",
    ),
    "lost class": (
        lambda bundle: bundles.of_entries(list(bundles.entries(bundle))[1:]),
        "without its classes",
    ),
    "false supertype": (in_snapshot(b"java/lang/Object", b"java/lang/Thread"), "malformed class"),
    "no spans": (replacing(r" +spans: \d+\n", ""), "malformed record"),
    "far span": (replacing(r"spans: \d+", "spans: 9999"), "malformed record"),
    "far method": (replacing(r"method: \d+", "method: 9999"), "malformed fact"),
    "far fact": (replacing(r'facts: ".*"', r'facts: "\\377\\177\\001"'), "malformed fact"),
    "strange method": (replacing('owner: "shop/Cart"', 'owner: "shop/No"'), "malformed method"),
    "no sequence": (replacing(r" +sequence: \d+\n", ""), "malformed record"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_bundle_is_refused_and_changes_nothing(
    winnow: Winnow, passes: Path, tmp_path: Path, fault: str
) -> None:
    spoil, complaint = FAULTS[fault]
    bad = tmp_path / "bad.bundle"
    bad.write_bytes(spoil(passes.read_bytes()))
    winnow.json("export", tmp_path / "empty.bundle")
    data = Path(winnow.json("status")["store"]) / "data.mdb"
    before = data.read_bytes()
    done = winnow("import", bad)
    assert (done.returncode, done.stdout) == (5, "")
    assert re.fullmatch(f"winnow: cannot import '{bad}': .*({complaint}).*\n", done.stderr)
    assert data.read_bytes() == before


def test_a_bad_file_keeps_no_other_from_being_imported(
    winnow: Winnow, passes: Path, tmp_path: Path
) -> None:
    done = winnow("import", tmp_path / "missing", tmp_path, passes)
    assert done.returncode == 5
    assert "No such file" in done.stderr
    assert "Is a directory" in done.stderr
    assert done.stdout == "imported 3 new records of the 3 in 1 bundle\n"


def test_a_bundle_goes_through_a_pipe(winnow: Winnow, origin: PlainProject) -> None:
    call = [winnow.program, "export", "-"]
    bundle = subprocess.check_output(call, env=origin.winnow.environment())
    subprocess.run([call[0], "import", "-"], input=bundle, env=winnow.environment(), check=True)
    assert winnow.json("status")["records"] == 3


def test_an_export_can_be_of_one_project_and_says_when_it_cannot_write(
    origin: PlainProject, tmp_path: Path
) -> None:
    def count(folder: Path, *options: str) -> int:
        return int(origin.winnow.json("export", *options, tmp_path / "out", cwd=folder)["records"])

    assert [count(tmp_path), count(tmp_path, "--project")] == [3, 0]
    assert count(origin.root / "src", "--project") == 3
    done = origin.ask("export", "/dev/full")
    assert (done.returncode, done.stdout) == (1, "")
    assert "No space left" in done.stderr


def test_a_bundle_of_format_1_is_still_read(agents: Agents, origin: PlainProject) -> None:
    """The file is never written anew. It has the tests of support/agents.py, passed and then with
    a failure of FLAKY, from a clone of the remote below."""
    agent = agents.clone(origin)
    agent.git("remote", "set-url", "origin", "https://git.example.invalid/shop.git")
    counts = agent.winnow.json("import", FORMAT_1)
    assert counts == {"files": 1, "recordings": 2, "records": 4, "new_records": 4}
    assert agent.run("class:shop.CartTest").status == 0
    assert agent.selected()[FLAKY]["reason"] == "it failed the last time it ran"
    graph = agent.ask("graph", "CartTest#total")
    assert "shop.Cart.total(int, int)" in graph.stdout
