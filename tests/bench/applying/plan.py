"""Decides, from a seed alone, the order in which places are tried."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from .refactorer import Form

KINDS = (
    "rename",
    "move",
    "pull up",
    "extract method",
    "inline method",
    "extract variable",
    "inline variable",
    "invert condition",
)


@dataclass(frozen=True)
class Candidate:
    name: str  # Such as pull-up-17.
    kind: str
    form: str
    place: int
    seed: int  # For what the place leaves open, such as where a member moves to.


def plan_kind(kind: str, forms: Sequence[Form], seed: int) -> list[Candidate]:
    """Every place once. The forms take turns, or renames would nearly all be of variables."""
    chance = random.Random(f"{seed} {kind}")
    piles = [
        [(form.name, place) for place in chance.sample(range(form.places), form.places)]
        for form in forms
        if form.kind == kind
    ]
    order = (each for turn in zip_longest(*piles) for each in turn if each)
    return [
        Candidate(f"{kind.replace(' ', '-')}-{number}", kind, form, place, chance.getrandbits(48))
        for number, (form, place) in enumerate(order)
    ]
