"""`winnow run --shadow` and `--audit`: running what would be skipped, and naming the misses."""

import re
from pathlib import Path

import pytest

from support.fleet import check_partition, run_with
from support.maven import MavenProject, pom
from support.plain import PlainProject
from support.shop import java_test
from support.winnow import Winnow

USAGE = 2
MISS = "miss: shop.CartTest#blind failed, and would have been skipped"
ALL = {"CartTest#blind", "CartTest#steady", "CartTest#seeing"}


def record_with_a_blind_spot(plain: PlainProject) -> None:
    """Winnow is told that the file `ignored` cannot matter, and that is wrong."""
    plain.write({".winnow.yml": "ignore:\n  files: [ignored]\n"})
    plain.add("""class CartTest {
      @Test void blind() { assertFalse(new File("ignored").exists()); }
      @Test void seeing() { assertFalse(new File("watched").exists()); }
      @Test void steady() throws Exception { Thread.sleep(200); }
      @Test @Disabled void off() {}
    }""")
    assert plain.compile().run().tests.ran == ALL


def test_a_shadow_run_skips_nothing_and_names_its_misses(plain: PlainProject) -> None:
    record_with_a_blind_spot(plain)
    clean = run_with(plain, "run", "--shadow")
    assert (clean.status, clean.tests.ran) == (0, ALL)
    assert re.fullmatch(
        r"shadow: would have skipped 3 tests and saved .*; 0 misses", clean.notes[0]
    )
    assert clean.notes[1:] == ["ran 3 of 3 tests"]

    plain.write({"ignored": "", "watched": ""})
    build = run_with(plain, "run", "--shadow")
    assert (build.status, build.tests.ran) == (1, ALL)
    assert [note for note in build.notes if note.startswith("miss")] == [MISS]
    assert re.fullmatch(r"shadow: would have skipped 2 tests and saved .*; 1 miss", build.notes[-2])

    why = plain.winnow.json("why", cwd=plain.root)
    assert why["summary"]["misses"] == ["shop.CartTest#blind"]
    assert {each["test"]: (each["cause"], each["missed"]) for each in why["last_run"]} == {
        "shop.CartTest#blind": ("shadow", True),
        "shop.CartTest#seeing": ("input", False),
        "shop.CartTest#steady": ("shadow", False),
        "shop.CartTest#off": ("disabled", False),
    }
    assert MISS in plain.ask("why").stdout
    assert "and failed: a miss" in plain.ask("why", "blind").stdout
    assert "1 miss\n" in plain.ask("why", "--format", "markdown").stdout
    stats = plain.winnow.json("stats", cwd=plain.root)
    counts = {key: stats[key] for key in ("skipped", "saved_seconds", "would_skip", "missed")}
    assert counts == {"skipped": 0, "saved_seconds": 0, "would_skip": 5, "missed": 1}
    assert stats["would_save_seconds"] >= 0.4
    assert MISS in plain.ask("stats").stdout
    assert plain.selected()["CartTest#blind"]["cause"] == "failed"


def test_a_shadow_run_counts_the_tests_of_a_jvm_that_died(plain: PlainProject) -> None:
    plain.write({".winnow.yml": "ignore:\n  files: [ignored]\n"})
    plain.add("""class ExitTest {
      @Test void exits() { if (new File("ignored").exists()) Runtime.getRuntime().halt(3); }
    }""")
    plain.record()
    plain.write({"ignored": ""})
    build = run_with(plain, "run", "--shadow")
    assert build.status == 3
    assert build.notes[0].endswith("; 0 misses, but 1 test gave no result")
    assert plain.winnow.json("why", cwd=plain.root)["summary"]["unfinished"] == 1


def test_an_audit_of_shards_finds_a_miss(plain: PlainProject) -> None:
    record_with_a_blind_spot(plain)
    shards = [("--shard", f"{index}/2") for index in (1, 2)]
    check_partition([run_with(plain, "run", "--shadow", *shard) for shard in shards], ALL)
    plain.write({"ignored": ""})
    assert run_with(plain, "run", "--audit", "0").tests.ran == set()
    builds = [run_with(plain, "run", "--audit", "100%", *shard) for shard in shards]
    assert sorted(test for build in builds for test in build.tests.ran) == sorted(ALL)
    assert sorted((build.status, MISS in build.notes) for build in builds) == [
        (0, False),
        (1, True),
    ]
    stats = plain.winnow.json("stats", cwd=plain.root)
    assert (stats["audited"], stats["missed"]) == (3, 1)


def test_an_audit_draws_another_sample_each_time(plain: PlainProject) -> None:
    plain.add(f"class CartTest {{ {' '.join(f'@Test void t{n}() {{}}' for n in range(60))} }}")
    plain.record()
    first, second = (run_with(plain, "run", "--audit", "25") for _ in range(2))
    assert len(first.tests.ran) == len(second.tests.ran) == 15
    assert first.tests.ran != second.tests.ran  # Equal once in 5 * 10**13.
    assert first.notes[0] == "audit: ran 15 tests that would have been skipped; 0 misses"
    assert first.notes[1].startswith("ran 15 of 60 tests, saved ")


@pytest.mark.slow
def test_a_pass_on_retry_is_a_miss_and_leaves_the_status_alone(project: MavenProject) -> None:
    flaky = """static int tries;
    @Test void blind() { assertTrue(tries++ > 0 || !new java.io.File("ignored").exists()); }
    """
    project.write(java_test("CartTest", flaky))
    project.write({"pom.xml": pom(surefire="<rerunFailingTestsCount>1</rerunFailingTestsCount>")})
    project.write({".winnow.yml": "ignore:\n  files: [ignored]\n"})
    assert project.run().status == 0
    project.write({"ignored": ""})
    done = project.ask("run", "--shadow", "--", "mvn", "--batch-mode", "test")
    assert done.returncode == 0
    assert MISS in done.stderr


@pytest.mark.parametrize(
    "options",
    [
        *(f"run --audit={value}" for value in ("", "-1", "100.5", "nan", "1e1", "ten", "5%%", ".")),
        *("run --all --shadow", "run --shadow --audit=5", "run --all --audit=5", "record --shadow"),
    ],
)
def test_wrong_options_run_nothing(winnow: Winnow, tmp_path: Path, options: str) -> None:
    assert winnow(*options.split(), "--", "touch", "ran", cwd=tmp_path).returncode == USAGE
    assert not (tmp_path / "ran").exists()
