"""A fleet that shares its records through a real S3 server."""

import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import bundles, s3
from support.agents import TESTS, TOTAL, Agents
from support.plain import PlainProject
from support.winnow import Winnow, run_command

PAGE = 1000


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[s3.Seaweed]:
    program = s3.find_seaweedfs()
    if not program:
        pytest.skip("needs SeaweedFS: set WINNOW_TEST_SEAWEEDFS to its program")
    with s3.run_seaweedfs(program, tmp_path_factory.mktemp("seaweedfs")) as running:
        yield running


def test_four_shards_push_and_a_fresh_agent_runs_only_what_it_must(
    agents: Agents, server: s3.Seaweed
) -> None:
    origin = agents.found(
        *(
            f"class Order{n}Test {{ @Test void total() {{ assertEquals({n}, Cart.total({n}, 1)); }}"
            f' @Test void label() {{ assertEquals("{n} items", Cart.label({n})); }} }}'
            for n in range(8)
        ),
        """class ToolTest {
          @Test void starts() throws Exception { new ProcessBuilder("true").start().waitFor(); }
        }""",
    )
    totals = {TOTAL, *(f"Order{n}Test#total" for n in range(8))}
    tests = {*TESTS, *totals, *(f"Order{n}Test#label" for n in range(8)), "ToolTest#starts"}
    remote = {"WINNOW_REMOTE": f"s3://{s3.BUCKET}/fleet"}
    writer = {**s3.variables(server.port), **remote}
    reader = {**s3.variables(server.port, s3.READER), **remote}

    shards = [agents.clone(origin, *["--depth=1"] * (number % 2)) for number in range(4)]
    for number, shard in enumerate(shards, 1):
        call = [shard.winnow.program, "run", "--shard", f"{number}/4", "--", *shard.command()]
        assert run_command(call, shard.root, shard.winnow.environment()).returncode == 0
    counts = [shard.winnow.json("status")["records"] for shard in shards]
    assert sum(counts) == len(tests)
    assert min(counts) > 0
    with ThreadPoolExecutor(len(shards)) as pool:
        pushes = list(pool.map(lambda shard: shard.ask("push", "--strict", env=writer), shards))
    assert [done.returncode for done in pushes] == [0] * len(shards)

    fresh = agents.clone(origin, "--depth=1")
    assert fresh.ask("pull", env=reader).stdout.startswith(f"pulled {len(tests)} new records")
    report = fresh.run().tests
    assert report.ran == {"ToolTest#starts"}
    assert set(report.skipped) == tests - report.ran

    fresh.change("Cart", "price * count", "price + count")
    report = fresh.compile().run().tests
    assert (report.ran, report.failed) == ({*totals, "ToolTest#starts"}, totals)
    refused = fresh.ask("push", env=reader)
    assert refused.returncode == 0
    assert "HTTP 403 AccessDenied" in refused.stderr


def test_records_beyond_the_first_page_are_found_under_an_odd_prefix(
    origin: PlainProject, winnow: Winnow, server: s3.Seaweed
) -> None:
    prefix = f"{s3.BUCKET}/team a+b/é=&~"
    with ThreadPoolExecutor(4) as pool:
        names = (f"{prefix}/v1/recordings/0-{number}" for number in range(PAGE + 10))
        assert set(pool.map(server.put, names)) == {200}
    env = {**s3.variables(server.port), "WINNOW_REMOTE": f"s3://{prefix}"}
    assert origin.ask("push", env=env).stdout.startswith("pushed 3 records in ")
    assert origin.ask("push", env=env).stdout.startswith("pushed 0 records in 0 objects")
    assert winnow("pull", env=env).stdout.startswith("pulled 3 new records")


def test_a_wrong_secret_costs_a_warning(winnow: Winnow, server: s3.Seaweed) -> None:
    done = winnow("pull", f"s3://{s3.BUCKET}", env=s3.variables(server.port, (s3.WRITER[0], "no")))
    assert done.returncode == 0
    assert "warning: cannot use s3://records: HTTP 403 SignatureDoesNotMatch" in done.stderr


def test_a_source_larger_than_a_piece_is_exported_and_pushed(
    agents: Agents, server: s3.Seaweed
) -> None:
    noise = random.Random(0).randbytes(3 << 20).hex()
    project = agents.found()
    project.write({"main/shop/Noisy.java": f"package shop; class Noisy {{}} // {noise}"})
    assert project.compile().run().status == 0
    bundle = agents.folder / "noisy.bundle"
    assert project.winnow.json("export", bundle)["bytes"] == bundle.stat().st_size > 3 << 20
    assert noise.encode() in bundles.expand(bundle.read_bytes())
    assert agents.client().json("import", bundle)["new_records"] == 3
    env = {**s3.variables(server.port), "WINNOW_REMOTE": f"s3://{s3.BUCKET}/large"}
    assert project.ask("push", "--strict", env=env).returncode == 0
    assert agents.client()("pull", env=env).stdout.startswith("pulled 3 new records")
