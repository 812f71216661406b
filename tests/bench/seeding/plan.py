"""Decides, from a seed alone, which faults a campaign tries."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from itertools import zip_longest
from pathlib import Path

from .expressions import expression_faults
from .fault import KINDS, Fault
from .java import parse
from .overrides import override_faults
from .resources import resource_faults


@dataclass(frozen=True)
class Slot:
    """One fault of the campaign: the first of the candidates that builds."""

    number: int
    candidates: Sequence[Fault]


def find_faults(
    project: Path, sources: Iterable[str], resources: Iterable[str], excluded: Sequence[str]
) -> list[Fault]:
    def files(folders: Iterable[str], pattern: str) -> Iterator[tuple[str, bytes]]:
        for path in sorted({each for name in folders for each in (project / name).rglob(pattern)}):
            file = str(path.relative_to(project))
            regular = path.is_file() and not path.is_symlink()
            if regular and not any(fnmatch(file, glob) for glob in excluded):
                yield file, path.read_bytes()

    parsed = [parse(*each) for each in files(sources, "*.java")]
    return [
        *(fault for source in parsed for fault in expression_faults(source)),
        *override_faults(parsed),
        *(fault for each in files(resources, "*") for fault in resource_faults(*each)),
    ]


def plan_slots(faults: Sequence[Fault], count: int, seed: int, by_file: bool) -> list[Slot]:
    """The kinds that have faults take turns. No fault is a candidate of two slots."""
    kinds = [kind for kind in KINDS if any(fault.kind == kind for fault in faults)]
    slots = []
    for first, kind in enumerate(kinds):
        of_kind = [fault for fault in faults if fault.kind == kind]
        order = spread(of_kind, random.Random(f"{seed} {kind}"), by_file)
        numbers = range(first, count, len(kinds))
        slots += [Slot(number, order[i :: len(numbers)]) for i, number in enumerate(numbers)]
    return sorted(slots, key=lambda slot: slot.number)


def spread(faults: Sequence[Fault], chance: random.Random, by_file: bool) -> list[Fault]:
    """Shuffles so that no member, or file, comes twice before each has come once."""
    groups: defaultdict[tuple[str, str], list[Fault]] = defaultdict(list)
    for fault in faults:
        groups[fault.file, "" if by_file else fault.member].append(fault)
    piles = [chance.sample(group, len(group)) for group in groups.values()]
    chance.shuffle(piles)
    return [fault for turn in zip_longest(*piles) for fault in turn if fault]
