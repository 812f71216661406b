"""Finds the faults that can be put in what a commit changed."""

import random
import re
from collections.abc import Iterator, Sequence

from .clone import Clone
from seeding.expressions import FIELDS, METHODS, expression_faults
from seeding.fault import Fault
from seeding.java import Source, descendants, parse
from seeding.plan import spread

MEMBERS = (*METHODS, *FIELDS, "static_initializer", "enum_constant")
IN_MEMBER, IN_FILE = PLACES = ("member", "file")


def find_candidates(
    clone: Clone, commit: str, sources: Sequence[str], seed: int
) -> list[tuple[str, Fault]]:
    """Each with its place: first those in changed members, then the others of changed files."""
    found: dict[str, list[Fault]] = {place: [] for place in PLACES}
    options = ["--name-only", "-z", "--no-renames", "--relative", f"{commit}^", commit]
    for file in clone.git("diff", *options, "--", *sources).split("\0"):
        path = clone.project / file
        if not file.endswith(".java") or path.is_symlink() or not path.is_file():
            continue
        source = parse(file, path.read_bytes())
        # Against the work tree, since the set-up may have moved lines.
        options = ["--unified=0", "--inter-hunk-context=0", "--no-color", "--no-ext-diff"]
        diff = clone.git("diff", *options, f"{commit}^", "--", f":(literal){file}")
        members = list(changed_members(source, diff))
        for fault in expression_faults(source):
            is_inside = any(fault.start in member for member in members)
            found[IN_MEMBER if is_inside else IN_FILE].append(fault)
    chance = random.Random(f"{seed} {commit}")
    return [(place, fault) for place in PLACES for fault in spread(found[place], chance, False)]


def changed_members(source: Source, diff: str) -> Iterator[range]:
    """The offsets of each member that a hunk writes in, or deletes from."""
    hunks = [
        (int(start), int(count or 1))
        for start, count in re.findall(r"^@@ \S+ \+(\d+)(?:,(\d+))? @@", diff, re.M)
    ]
    for node in descendants(source.root):
        if node.type not in MEMBERS:
            continue
        first, last = node.start_point.row + 1, node.end_point.row + 1
        # A hunk with no line lies just after its start.
        if any(
            start <= last and first < start + count if count else first <= start < last
            for start, count in hunks
        ):
            yield range(node.start_byte, node.end_byte)
