"""Builds and drives the Java program in ../refactorer, which finds places and edits them."""

import glob
import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from harness import CampaignError

MODULE = Path(__file__).resolve().parents[1] / "refactorer"
JAVA = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]


@dataclass(frozen=True)
class Layout:
    """Paths are relative to the project, unless they are absolute."""

    sources: Sequence[str]
    users: Sequence[str]  # Sources that are kept in step, and have no places themselves.
    libraries: Sequence[str]  # Globs.
    encoding: str


@dataclass(frozen=True)
class Form:
    kind: str
    name: str
    places: int


@dataclass(frozen=True)
class Edit:
    file: str
    line: int
    description: str


class Refactorer:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process
        rows = iter(self._read, [""])
        self.forms = [Form(kind, name, int(places)) for kind, name, places in rows]

    def apply(self, form: str, place: int, seed: int, folder: Path) -> Edit | None:
        """Edits a pristine copy of the project. Returns None if no edit can be written there."""
        print(form, place, seed, folder, sep="\t", file=self._process.stdin, flush=True)
        file, *rest = self._read()
        return Edit(file, int(rest[0]), rest[1]) if rest else None

    def _read(self) -> list[str]:
        assert self._process.stdout
        line = self._process.stdout.readline()
        if not line:
            raise CampaignError("the refactorer has stopped; its message is above")
        return line.rstrip("\n").split("\t")


@contextmanager
def start_refactorer(project: Path, layout: Layout) -> Iterator[Refactorer]:
    _build()
    for folder in layout.sources:
        if not (project / folder).is_dir():
            raise CampaignError(f"the project has no folder '{folder}'; see --sources")
    users = [folder for folder in layout.users if (project / folder).is_dir()]
    libraries = [
        str(project / path)
        for pattern in layout.libraries
        for path in sorted(glob.glob(pattern, root_dir=project))  # noqa: PTH207
    ]
    command = [*JAVA, "-cp", f"{MODULE}/target/classes:{MODULE}/target/dependency/*"]
    command += ["winnow.refactorer.Main", str(project), layout.encoding]
    command += [os.pathsep.join(paths) for paths in (layout.sources, users, libraries)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        yield Refactorer(process)


def _build() -> None:
    stamp = MODULE / "target/complete"
    newest = max(path.stat().st_mtime for path in (MODULE / "pom.xml", *MODULE.glob("src/**/*")))
    if stamp.exists() and stamp.stat().st_mtime >= newest:
        return
    command = ["mvn", "--batch-mode", "--quiet"]
    done = subprocess.run(command, cwd=MODULE, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise CampaignError(f"cannot build {MODULE}:\n{done.stdout}{done.stderr}")
    stamp.touch()
