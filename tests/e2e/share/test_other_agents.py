"""A pass on one agent does not stand for a test that another agent's circumstances make fail."""

from pathlib import Path

import pytest

from support.agents import Agents, export
from support.plain import PlainProject


def heir(agents: Agents, origin: PlainProject, root: Path | None = None) -> PlainProject:
    """A clone, at `root` if that is given, with the records of `origin`."""
    agent = agents.clone(origin)
    if root:
        root.parent.mkdir(exist_ok=True)
        agent.root = agent.root.rename(root)
    agent.winnow.json("import", export(origin))
    return agent


@pytest.mark.parametrize(("folder", "failing"), [("my shop", {"UrlTest#cut"}), ("shop", set())])
def test_a_path_that_urls_escape(agents: Agents, folder: str, failing: set[str]) -> None:
    origin = agents.found("""class UrlTest {
      @Test void cut() { assertTrue(new File(getClass().getResource("/a").getFile()).exists()); }
      @Test void streamed() { assertNotNull(getClass().getResourceAsStream("/a")); }
      @Test void walks() { assertFalse(System.getProperties().isEmpty()); }
    }""")
    origin.write({"out/a": "a"})
    assert origin.run().status == 0
    tests = heir(agents, origin, agents.folder / folder).run().tests
    assert tests.ran == tests.failed == failing


def test_fewer_processors(agents: Agents) -> None:
    origin = agents.found("""class PoolTest {
      static final int WORKERS = Runtime.getRuntime().availableProcessors() / 2;
      @Test void works() { assertTrue(WORKERS > 0); }
    }""")
    if origin.run().status != 0:
        pytest.skip("needs two processors")
    agent = heir(agents, origin)
    agent.write(
        {"narrow": '#!/bin/sh\nexec taskset -c "$(cut -d" " -f39 /proc/self/stat)" java "$@"'}
    )
    agent.java = agent.path("narrow")
    agent.java.chmod(0o755)
    tests = agent.run().tests
    assert tests.ran == tests.failed == {"PoolTest#works"}
    assert "the number of processors changed" in agent.ask("why").stdout


def test_a_file_beside_the_checkout(agents: Agents) -> None:
    origin = agents.found("""class BesideTest {
      @Test void finds() {
        assertTrue(new File(new File("").getAbsoluteFile().getParentFile(), "data").exists());
      }
    }""")
    origin.root.with_name("data").touch()
    assert origin.run().status == 0
    assert heir(agents, origin).run().tests.ran == set()
    tests = heir(agents, origin, agents.folder / "elsewhere/shop").run().tests
    assert tests.ran == tests.failed == {"BesideTest#finds"}


def test_no_ignore_rule_hides_a_withheld_name(agents: Agents) -> None:
    origin = agents.found("""class FixtureTest {
      @Test void finds() { assertTrue(new File(System.getenv("FIXTURE")).exists()); }
    }""")
    origin.write({".winnow.yml": "ignore: {files: ['/**']}\n", "fixture.txt": ""})
    origin.commit()
    assert origin.run(env={"FIXTURE": "fixture.txt"}).status == 0
    agent = heir(agents, origin)
    agent.path("fixture.txt").unlink()
    tests = agent.run(env={"FIXTURE": "fixture.txt"}).tests
    assert tests.ran == tests.failed == {"FixtureTest#finds"}
