"""What a fault is: one replacement in one file."""

from dataclasses import dataclass
from pathlib import Path

KINDS = ("body", "initialiser", "constant", "override", "resource")


@dataclass(frozen=True)
class Fault:
    kind: str
    file: str  # Relative to the project.
    member: str  # The method or field that is changed, added or deleted, if there is one.
    start: int  # Offsets in bytes.
    end: int
    replacement: bytes
    line: int
    description: str

    def applied_to(self, content: bytes) -> bytes:
        return content[: self.start] + self.replacement + content[self.end :]

    def write(self, project: Path) -> None:
        path = project / self.file
        path.write_bytes(self.applied_to(path.read_bytes()))
