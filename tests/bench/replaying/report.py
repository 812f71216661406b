"""Sums up trials for people."""

from collections.abc import Iterator, Sequence
from statistics import mean

from .places import PLACES
from .trials import Trial
from seeding.report import describe_doubts, is_cleared

COLUMNS = ("faults", "broke a test", "tests broken", "misses", "flaky", "selected")


def describe(trial: Trial) -> str:
    if not trial.place:
        return f"{trial.commit[:10]}: its changed files have no place for a fault that builds"
    outcome = f"{len(trial.broken)} broken" + (", hung or crashed" if trial.hung else "")
    return (
        f"{trial.commit[:10]} {trial.file}:{trial.line}: {trial.description}: {outcome}, "
        f"{trial.selected} of {trial.tests} selected, {len(trial.misses)} missed, "
        f"{sum(trial.seconds.values()):.0f} s"
    )


def is_safe(trials: Sequence[Trial]) -> bool:
    return all(is_cleared(trial.suspects, trial.undecided) for trial in trials)


def summary(trials: Sequence[Trial], commits: int) -> Iterator[str]:
    seeded = [trial for trial in trials if trial.place]
    for trial in seeded:
        if trial.suspects or trial.undecided:
            yield describe(trial)
            yield from describe_doubts(trial.suspects, trial.undecided)
    groups = {f"changed {place}": [t for t in seeded if t.place == place] for place in PLACES}
    rows = {name: _row(group) for name, group in {**groups, "all": seeded}.items() if group}
    for name, cells in {"place": COLUMNS, **rows}.items():
        figures = (cell.rjust(len(title) + 2) for cell, title in zip(cells, COLUMNS, strict=True))
        yield name.ljust(16) + "".join(figures)
    yield f"{len({trial.commit for trial in seeded})} of {commits} commits got a fault"


def _row(trials: Sequence[Trial]) -> tuple[str, ...]:
    return (
        str(len(trials)),
        str(sum(bool(trial.broken or trial.hung) for trial in trials)),
        str(sum(len(trial.broken) for trial in trials)),
        str(sum(len(trial.misses) for trial in trials)),
        str(sum(suspect.flaky for trial in trials for suspect in trial.suspects)),
        f"{mean(trial.selected / trial.tests for trial in trials):.1%}",
    )
