"""CI agents: checkouts of one repository, each with a store and a daemon of its own."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from support.jars import Jars
from support.plain import PlainProject
from support.project import Project
from support.winnow import Winnow

SOURCES = (
    """class Cart {
      static int total(int price, int count) { return price * count; }
      static String label(int count) { return count + " items"; }
    }""",
    """class CartTest {
      @Test void total() { assertEquals(20, Cart.total(10, 2)); }
      @Test void label() { assertEquals("1 items", Cart.label(1)); }
    }""",
    # winnow is told to ignore the variable, so to it the test is flaky.
    """class MoodTest {
      @Test void flaky() { assertNull(System.getenv("BAD_MOOD")); }
    }""",
)
TOTAL, LABEL, FLAKY = "CartTest#total", "CartTest#label", "MoodTest#flaky"
TESTS = {TOTAL, LABEL, FLAKY}
BAD_MOOD = {"BAD_MOOD": "1"}


@dataclass
class Agents:
    folder: Path
    homes: Path
    binaries: Path
    jars: Jars
    clients: list[Winnow] = field(default_factory=list)

    def client(self) -> Winnow:
        """The command line with an empty store."""
        self.clients.append(Winnow(self.binaries, self.homes / str(len(self.clients))))
        return self.clients[-1]

    def empty(self) -> PlainProject:
        client = self.client()
        return PlainProject(self.folder / f"checkout-{client.home.name}", client, self.jars)

    def found(self, *sources: str) -> PlainProject:
        """A new repository with SOURCES and these, compiled."""
        project = self.empty()
        project.add(*SOURCES, *sources)
        project.write({".winnow.yml": "ignore: {variables: [BAD_MOOD]}\n", ".gitignore": "out\n"})
        project.git("init", "--quiet")
        project.commit(f"Found {project.root}")
        return project.compile()

    def clone(self, origin: PlainProject, *options: str) -> PlainProject:
        """With the classes of `origin`, which spares a compilation."""
        project = self.empty()
        call = ["git", "clone", "--quiet", *options, origin.root.as_uri(), str(project.root)]
        subprocess.check_call(call)
        shutil.copytree(origin.root / "out", project.root / "out", copy_function=shutil.copyfile)
        return project


@contextmanager
def hire(folder: Path, binaries: Path, jars: Jars) -> Iterator[Agents]:
    # Not under `folder`, which can be too long for the address of a Unix socket.
    with tempfile.TemporaryDirectory(prefix="winnow-") as homes:
        agents = Agents(folder, Path(homes), binaries, jars)
        try:
            yield agents
        finally:
            for client in agents.clients:
                client.stop()


def export(project: Project) -> Path:
    bundle = project.root.with_name(f"{project.root.name}.bundle")
    project.winnow.json("export", bundle, cwd=project.root)
    return bundle
