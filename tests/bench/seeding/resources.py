"""Faults in the content of resources."""

import re
from collections.abc import Iterator

from .fault import Fault


def resource_faults(file: str, content: bytes) -> Iterator[Fault]:
    def replace(start: int, end: int, new: bytes, description: str) -> Fault:
        line = content.count(b"\n", 0, start) + 1
        return Fault("resource", file, "", start, end, new, line, description)

    size = len(content)
    yield replace(size, size, b"seeded\n", "append a line")
    if size > 0:
        yield replace(size // 2, size, b"", "cut in half")
    # This one keeps the size, so that only a look at the content can tell.
    if letter := re.compile(rb"[A-Za-z]").search(content, size // 2):
        yield replace(letter.start(), letter.end(), letter[0].swapcase(), "change a letter's case")
