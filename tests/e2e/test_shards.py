"""`winnow run --shard`: every test falls in exactly one shard, whatever the stores hold."""

import hashlib
import json
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from support.fleet import check_partition, run_with
from support.maven import MavenProject, pom
from support.plain import JUNIT4, TESTNG, PlainProject
from support.project import Build
from support.shop import java_test
from support.surefire import read_reports
from support.winnow import Winnow, run_command

USAGE = 2


def methods(names: str, modifier: str = "") -> str:
    return " ".join(f"@Test {modifier} void {name}() {{}}" for name in names)


def named(owner: str, names: str) -> set[str]:
    return {f"{owner}#{name}" for name in names}


def shard_by_hash(name: str, count: int) -> int:
    """As the manual has it."""
    return int.from_bytes(hashlib.sha256(f"shop.{name}".encode()).digest()[:8]) % count + 1


def write_plan(file: Path, *shards: list[str]) -> str:
    listed = [{"tests": [f"shop.{name}" for name in names]} for names in shards]
    file.write_text(json.dumps({"winnow_plan": 1, "shards": listed}))
    return str(file)


def test_jupiter_by_hash(plain: PlainProject) -> None:
    plain.add(
        f"""class CartTest {{ {methods("abcdef")}
          @org.junit.jupiter.params.ParameterizedTest
          @org.junit.jupiter.params.provider.ValueSource(ints = {{1, 2, 3}}) void p(int n) {{}}
        }}""",
        f"@TestMethodOrder(MethodOrderer.MethodName.class) class StepTest {{ {methods('abcd')} }}",
    )
    alone, steps = named("CartTest", "abcdefp"), named("StepTest", "abcd")
    plain.compile()
    first = run_with(plain, "record", "--shard", "1/2")
    own = {test for test in alone if shard_by_hash(test, 2) == 1}
    own |= steps if shard_by_hash("StepTest", 2) == 1 else set()
    others = (alone | steps) - own
    assert first.tests.ran == own
    reason = "it is in shard 2/2, and this is shard 1"
    assert first.tests.skipped == dict.fromkeys(others, f"winnow: {reason}")
    assert first.notes == [
        f"ran {len(own)} of {len(own)} tests in shard 1/2; other shards have {len(others)}"
    ]

    # The others have no record, are explained, and count as neither skipped nor saved.
    assert {test: each["cause"] for test, each in plain.selected().items()} == dict.fromkeys(
        others, "new"
    )
    why = plain.ask("why", min(others)).stdout
    assert "was left to another shard in the last run" in why
    assert reason in why
    assert f"Ran {len(own)} of {len(own)} tests" in plain.ask("why").stdout
    stats = plain.winnow.json("stats", cwd=plain.root)
    assert (stats["ran"], stats["skipped"], stats["saved_seconds"]) == (len(own), 0, 0)

    second = run_with(plain, "run", "--shard", "2/2")
    check_partition([first, second], alone | steps, steps)
    again = run_with(plain, "run", "--shard", "2/2")
    assert again.tests.ran == set()
    assert again.notes[0].startswith(f"ran 0 of {len(others)} tests in shard 2/2, saved ")


def slow(name: str, millis: int) -> str:
    return f"@Test void {name}() throws Exception {{ Thread.sleep({millis}); }}"


def plan_of(project: PlainProject, count: int) -> Any:
    done = project.ask("select", "--shards", str(count), "-o", "../plan.json")
    assert (done.returncode, done.stdout) == (0, "")
    return json.loads((project.root / "../plan.json").read_text())


def test_a_plan_balances_and_needs_only_records(plain: PlainProject, tmp_path: Path) -> None:
    plain.add(
        f"class SlowTest {{ {slow('a', 900)} {slow('b', 900)} }}",
        f"class CartTest {{ {methods('abc')} }}",
        f"class GoneTest {{ {methods('a')} }}",
    )
    assert [shard["tests"] for shard in plan_of(plain, 2)["shards"]] == [[], []]
    plain.git("init", "--quiet")
    plain.commit()
    plain.record()

    # Another checkout, which has run nothing and has no classes.
    agent = replace(plain, root=tmp_path / "agent")
    plain.git("clone", "--quiet", ".", str(agent.root))
    agent.path("test/GoneTest.java").unlink()
    shards = plan_of(agent, 2)["shards"]
    tests = named("SlowTest", "ab") | named("CartTest", "abc")
    assert sorted(test for shard in shards for test in shard["tests"]) == sorted(
        f"shop.{test}" for test in tests
    )
    assert [sum("Slow" in test for test in shard["tests"]) for shard in shards] == [1, 1]
    assert all(shard["expected_seconds"] >= 0.9 for shard in shards)

    # One shard has an empty store. A test that the plan lacks goes by its hash.
    agent.add(f"class LateTest {{ {methods('abcd')} }}")
    agent.compile()
    options = ("--plan", "../plan.json")
    first = run_with(agent, "record", "--shard", "1/2", *options)
    stranger = replace(agent, root=tmp_path / "far", winnow=replace(plain.winnow))
    stranger.winnow.home = plain.winnow.home.with_name("other")
    shutil.copytree(agent.root, stranger.root)
    try:
        second = run_with(stranger, "run", "--shard", "2/2", *options)
    finally:
        stranger.winnow.stop()
    late = named("LateTest", "abcd")
    check_partition([first, second], tests | late)
    planned = {test.removeprefix("shop.") for test in shards[1]["tests"]}
    assert second.tests.ran == planned | {test for test in late if shard_by_hash(test, 2) == 2}

    # Where selection can be told, only what will run is expected to take time.
    plain.change("SlowTest", "a() throws Exception {", "a() throws Exception { System.gc();")
    shards = plan_of(plain.compile(), 2)["shards"]
    assert [shard["expected_seconds"] > 0 for shard in shards] == [True, False]
    assert "shop.SlowTest#a" in shards[0]["tests"]
    assert "shop.SlowTest#b" in shards[1]["tests"]


@pytest.mark.parametrize("has_commit", [True, False])
def test_a_plan_from_imported_records(
    plain: PlainProject, tmp_path: Path, has_commit: bool
) -> None:
    plain.add(f"class CartTest {{ {slow('a', 300)} {methods('b')} }}")
    if has_commit:
        plain.git("init", "--quiet")
        plain.commit()
    fresh = Winnow(plain.winnow.binaries, plain.winnow.home.with_name("other"))
    agent = replace(plain, root=tmp_path / "agent", winnow=fresh)
    shutil.copytree(plain.root, agent.root)
    plain.record()
    assert plain.ask("export", "../records.winnow").returncode == 0
    try:
        assert agent.ask("import", "../records.winnow").returncode == 0
        shards = plan_of(agent, 2)["shards"]
        assert "CartTest" not in fresh("select", "--shards", "1", cwd=fresh.home).stdout
    finally:
        fresh.stop()
    assert sorted(shard["tests"] for shard in shards) == [["shop.CartTest#a"], ["shop.CartTest#b"]]
    assert sum(shard["expected_seconds"] for shard in shards) >= 0.3


def test_junit4_a_class_at_a_time(plain: PlainProject) -> None:
    plain.framework = JUNIT4
    plain.add(
        f"public class CartTest {{ {methods('abcdef', 'public')} }}",
        f"""@FixMethodOrder(MethodSorters.NAME_ASCENDING)
        public class StepTest {{ {methods("abcd", "public")} }}""",
        f"""@RunWith(Parameterized.class) public class TableTest {{
          @Parameterized.Parameter public int number;
          @Parameterized.Parameters
          public static Object[] numbers() {{ return new Object[] {{1, 2}}; }}
          {methods("ab", "public")}
        }}""",
    )
    plain.compile()
    # The shards agree even if one plans all classes at once.
    builds = [
        run_with(plain, "run", "--shard", "1/2", selectors=["each"]),
        run_with(plain, "run", "--shard", "2/2"),
    ]
    steps = named("StepTest", "abcd")
    check_partition(builds, named("CartTest", "abcdef") | named("TableTest", "ab") | steps, steps)
    assert set(builds[0].tests.skipped.values()) == {
        "winnow: it is in shard 2/2, and this is shard 1"
    }


def test_testng_keeps_together_what_a_plan_would_part(plain: PlainProject, tmp_path: Path) -> None:
    plain.framework = TESTNG
    plain.add(
        """public class LoginTest {
          @Test(groups = "login") public void z() {}
          @BeforeGroups("paid") public void start() {}
          @Test(groups = "paid") public void p() {}
          @Test(enabled = false) public void off() {}
        }""",
        """public class CartTest {
          @Test(dependsOnGroups = "login") public void a() {}
          @Test(dependsOnMethods = "a") public void b() {}
          @Test(groups = "paid") public void p() {}
          @Test public void c() {}
        }""",
    )
    plain.compile()
    plan = write_plan(
        tmp_path / "plan.json",
        ["CartTest#a", "CartTest#p", "CartTest#c"],
        ["CartTest#b", "LoginTest#z", "LoginTest#p", "LoginTest#off"],
    )
    first = run_with(plain, "run", "--shard", "1/2", "--plan", plan)
    assert plain.selected()["LoginTest#off"]["cause"] == "new"
    second = run_with(plain, "run", "--shard", "2/2", "--plan", plan)
    chain, paid = {"LoginTest#z", "CartTest#a", "CartTest#b"}, {"LoginTest#p", "CartTest#p"}
    check_partition([first, second], chain | paid | {"CartTest#c"}, chain, paid)
    assert "CartTest#c" in first.tests.ran
    assert first.tests.skipped["CartTest#a"] == "winnow: it is in shard 2/2, and this is shard 1"


def test_what_has_no_name_runs_in_every_shard(plain: PlainProject) -> None:
    plain.framework = JUNIT4
    plain.add("""@RunWith(OddTest.Odd.class) public class OddTest {
      public static class Odd extends Runner {
        public Odd(Class<?> type) {}
        public Description getDescription() { return Description.createSuiteDescription("odd"); }
        public void run(org.junit.runner.notification.RunNotifier notifier) {
          System.out.println("odd ran");
        }
      }
    }""")
    plain.compile()
    for shard in ("1/2", "2/2"):
        build = run_with(plain, "run", "--shard", shard)
        assert "odd ran" in build.stdout
        assert build.notes == [
            f"ran 1 of 1 test in shard {shard}; every shard runs 1 that cannot be skipped"
        ]


FLAKY = 'static int tries; @Test void flaky() { assertTrue(tries++ > 0, "first try"); }'


def test_maven_with_modules_and_reruns(project: MavenProject) -> None:
    modules = "<packaging>pom</packaging><modules><module>a</module><module>b</module></modules>"
    project.write({"pom.xml": pom(name="all", extra=modules)})
    rerun = "<rerunFailingTestsCount>1</rerunFailingTestsCount>"
    for name, files in (
        ("a", java_test("CartTest", methods("abcd") + FLAKY)),
        ("b", java_test("TillTest", methods("abcd"))),
    ):
        project.module(name).write({"pom.xml": pom(name=name, surefire=rerun), **files})
    builds = []
    for shard in ("1/2", "2/2"):
        done = project.ask("run", "--shard", shard, "--", "mvn", "--batch-mode", "test")
        builds.append(Build(done.returncode, done.stdout, done.stderr, read_reports(project.root)))
    tests = named("CartTest", "abcd") | named("TillTest", "abcd") | {"CartTest#flaky"}
    check_partition(builds, tests)
    assert all(build.tests.ran for build in builds)
    plan = json.loads(project.ask("select", "--shards", "3").stdout)
    assert sum(len(shard["tests"]) for shard in plan["shards"]) == len(tests)


def test_a_shard_that_cannot_select_runs_every_test(plain: PlainProject) -> None:
    plain.add(f"class CartTest {{ {methods('abcd')} }}")
    plain.write({".winnow.yml": "no-such-key: 1"})
    build = run_with(plain.compile(), "run", "--shard", "1/3")
    assert build.tests.ran == named("CartTest", "abcd")
    assert build.warning.endswith("; all tests of all shards run")


LIBRARY_CLIENT = r"""
#include <stdio.h>
#include <winnow/winnow.h>
int main(void) {
  WinnowError error;
  WinnowClient *client = winnow_connect(NULL, &error);
  WinnowShardPlan *plan = winnow_plan_shards(client, NULL, 2, &error);
  for (size_t i = 0; i < plan->placement_count; i++)
    printf("%s %u\n", plan->placements[i]->name, (unsigned)plan->placements[i]->shard);
  WinnowRunOptions options = {.shadow = true, .shard = 1, .shards = 1};
  options.placements = plan->placements;
  options.placement_count = plan->placement_count;
  if (!winnow_begin_run_with_options(client, NULL, &options, &error))
    puts(error.message);
  options.shards = 2;
  winnow_free(winnow_begin_run_with_options(client, NULL, &options, &error));
  WinnowSummary *summary = winnow_end_run(client, &error);
  printf("%u/%u %d\n", (unsigned)summary->shard, (unsigned)summary->shards, summary->shadow);
  winnow_free(summary);
  winnow_free(plan);
  winnow_close(client);
  return 0;
}
"""


def test_the_library_plans_and_begins_shards(plain: PlainProject, tmp_path: Path) -> None:
    plain.add(f"class CartTest {{ {slow('a', 500)} {methods('b')} }}")
    plain.record()
    source, program = tmp_path / "client.c", tmp_path / "client"
    source.write_text(LIBRARY_CLIENT)
    folder, include = plain.winnow.binaries.parent / "lib", Path(__file__).parents[2] / "include"
    link = [f"-L{folder}", f"-Wl,-rpath,{folder}", "-lwinnow"]
    subprocess.run(["cc", f"-I{include}", source, "-o", program, *link], check=True)
    lines = run_command([program], plain.root, plain.winnow.environment()).stdout.splitlines()
    placed = dict(line.split() for line in lines[:2])
    assert sorted(placed) == ["shop.CartTest#a", "shop.CartTest#b"]
    assert sorted(placed.values()) == ["1", "2"]
    assert re.fullmatch(r"the plan puts shop.CartTest#. in shard 2 of 1", lines[2])
    assert lines[3:] == ["1/2 1"]


def refusal(winnow: Winnow, folder: Path, *options: str) -> str:
    done = winnow(*options, "--", "touch", "ran", cwd=folder)
    assert done.returncode == USAGE
    assert not (folder / "ran").exists()
    return done.stderr


def test_wrong_options_run_nothing(winnow: Winnow, tmp_path: Path) -> None:
    for shard in ("0/2", "3/2", "1/0", "2", "/2", "1/", "-1/2", "1/2/3", "a/b", "1/4294967297"):
        assert f"'{shard}' is not a shard" in refusal(winnow, tmp_path, "run", f"--shard={shard}")
    assert "--plan needs --shard" in refusal(winnow, tmp_path, "record", "--plan", "plan.json")
    for options in (["--shards=0"], ["--shards=2", "--format=gradle"], ["-o", "plan.json"]):
        assert winnow("select", *options, cwd=tmp_path).returncode == USAGE


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("]\n}", "", "it is damaged at line"),
        ('"winnow_plan": 1', '"winnow_plan": 2', "a newer winnow wrote it"),
        ('"winnow_plan"', '"other"', "it is not what 'winnow select --shards' writes"),
        ('"tests": []', '"tests": ["a.B#c"]', "it lists a.B#c twice"),
        ('"tests": []', '"tests": [1]', "shard 1 lists what is no name"),
        ('"tests"', '"tasks"', "shard 1 has no list of tests"),
        ('"checksum": "', '"checksum": "0', "its names do not match its checksum"),
    ],
)
def test_a_damaged_plan_runs_nothing(
    winnow: Winnow, tmp_path: Path, old: str, new: str, complaint: str
) -> None:
    plan = winnow("select", "--shards", "2", cwd=tmp_path).stdout
    assert old in plan
    (tmp_path / "plan.json").write_text(plan.replace(old, new))
    assert complaint in refusal(winnow, tmp_path, "run", "--shard", "1/2", "--plan", "plan.json")


def test_a_missing_plan_or_one_for_other_shards(winnow: Winnow, tmp_path: Path) -> None:
    options = ("run", "--shard", "1/3", "--plan", "plan.json")
    assert "No such file" in refusal(winnow, tmp_path, *options)
    write_plan(tmp_path / "plan.json", [], [])
    assert "it is for 2 shards, not 3" in refusal(winnow, tmp_path, *options)
