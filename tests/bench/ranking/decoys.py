"""Edits that change nothing, that winnow cannot prove, and that a given test reaches."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tree_sitter import Node

from seeding.fault import Fault
from seeding.java import descendants, parse

# A call into a library is an event to the prover, whatever it does.
IDLE_CALL = b"Thread.currentThread(); "
METHODS = ("method_declaration", "constructor_declaration")
BODIES = ("block", "constructor_body")
NO_PLACES = ("explicit_constructor_invocation", "line_comment", "block_comment")


def lines_of_method(project: Path, fault: Fault) -> range:
    """Of the innermost method or constructor around the fault."""
    root = parse(fault.file, (project / fault.file).read_bytes()).root
    method = _method_around(root.descendant_for_byte_range(fault.start, fault.end)) or root
    return range(method.start_point.row + 1, method.end_point.row + 2)


def reached_lines(graph: Any, project: Path, sources: Sequence[str]) -> dict[str, set[int]]:
    """By file, what the test itself ran. `graph` is the JSON of `winnow graph`."""
    reached: defaultdict[str, set[int]] = defaultdict(set)
    own = (part for part in graph["parts"] if not part["inherited_from"])
    for node in (node for part in own for node in part["nodes"] if node["method"]):
        owner = node["method"].partition("(")[0].rpartition(".")[0]
        path = re.sub(r"\$.*", "", owner).replace(".", "/")
        for file in (f"{folder}/{path}.java" for folder in sources):
            if (project / file).is_file():
                reached[file].update(node["lines"])
    return reached


def choose_decoys(
    project: Path, reached: dict[str, set[int]], fault: Fault, chance: random.Random
) -> list[Fault]:
    """One for each method that has a reached statement, less the fault's; in a random order."""
    spared = lines_of_method(project, fault)
    by_method: defaultdict[tuple[str, str], list[Fault]] = defaultdict(list)
    for file, lines in sorted(reached.items()):
        for decoy in _decoys_in(project, file, lines):
            if file != fault.file or decoy.line not in spared:
                by_method[file, decoy.member].append(decoy)
    decoys = [chance.choice(each) for each in by_method.values()]
    return chance.sample(decoys, len(decoys))


def write_all(edits: Iterable[Fault], project: Path) -> None:
    """From the end of each file, so that the offsets hold."""
    for edit in sorted(edits, key=lambda each: -each.start):
        edit.write(project)


def _decoys_in(project: Path, file: str, lines: set[int]) -> Iterator[Fault]:
    """Only before the first statement of a line: no other need have run."""
    left = set(lines)
    for node in descendants(parse(file, (project / file).read_bytes()).root):
        line = node.start_point.row + 1
        is_statement = node.parent and node.parent.type in BODIES and node.type not in NO_PLACES
        if is_statement and line in left and (method := _method_around(node)):
            left.remove(line)
            place = node.start_byte
            yield Fault("decoy", file, str(method.start_byte), place, place, IDLE_CALL, line, "")


def _method_around(node: Node | None) -> Node | None:
    while node and node.type not in METHODS:
        node = node.parent
    return node
