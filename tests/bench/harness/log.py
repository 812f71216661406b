"""Logs that have one dataclass on each line, as JSON."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from . import CampaignError

Entry = TypeVar("Entry")


def append_entry(log: Path, entry: Any) -> None:
    with log.open("a", encoding="utf-8") as file:
        file.write(json.dumps(asdict(entry)) + "\n")


def read_entries(log: Path, make: Callable[..., Entry]) -> Iterator[Entry]:
    """Calls `make` with the fields of each line."""
    for number, line in enumerate(log.read_text(encoding="utf-8").splitlines(), 1):
        try:
            yield make(**json.loads(line))
        except (ValueError, TypeError) as error:
            raise CampaignError(f"{log}:{number}: not a trial: {error}") from error


@contextmanager
def timed(seconds: dict[str, float], phase: str) -> Iterator[None]:
    """Notes how long a phase of a trial takes."""
    start = time.monotonic()
    yield
    seconds[phase] = round(time.monotonic() - start, 1)
