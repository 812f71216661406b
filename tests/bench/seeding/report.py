"""Sums up trials for people."""

from collections.abc import Iterator, Sequence
from statistics import mean

from .fault import KINDS
from .log import Suspect, Trial

COLUMNS = ("kind", "faults", "broke a test", "misses", "flaky", "selected", "by class", "ratio")


def describe(trial: Trial) -> str:
    outcome = f"{len(trial.broken)} broken" + (", hung or crashed" if trial.hung else "")
    return (
        f"{trial.number} {trial.kind} {trial.file}:{trial.line}: {trial.description}: {outcome}, "
        f"{trial.selected} of {trial.tests} selected, {len(trial.misses)} missed, "
        f"{sum(trial.seconds.values()):.0f} s"
    )


def is_safe(trials: Sequence[Trial]) -> bool:
    return all(is_cleared(trial.suspects, trial.undecided) for trial in trials)


def summary(trials: Sequence[Trial]) -> Iterator[str]:
    if not trials:
        yield "no fault was tried"
        return
    for trial in trials:
        yield from _findings(trial)
    groups = {kind: [trial for trial in trials if trial.kind == kind] for kind in KINDS}
    rows = [_row(kind, group) for kind, group in {**groups, "all": trials}.items() if group]
    for kind, *cells in [COLUMNS, *rows]:
        figures = (
            cell.rjust(len(title) + 2) for cell, title in zip(cells, COLUMNS[1:], strict=True)
        )
        yield kind.ljust(12) + "".join(figures)
    if any(trial.partial for trial in trials):
        yield "'broke a test' is a lower bound: classes that were selected whole were not run"
    phases = (f"{p} {mean(t.seconds[p] for t in trials):.1f}" for p in trials[0].seconds)
    yield f"seconds per fault: {', '.join(phases)}"


def _findings(trial: Trial) -> Iterator[str]:
    if trial.suspects or trial.undecided:
        yield describe(trial)
    yield from describe_doubts(trial.suspects, trial.undecided)


def is_cleared(suspects: Sequence[Suspect], undecided: Sequence[str]) -> bool:
    return not undecided and all(suspect.flaky for suspect in suspects)


def describe_doubts(suspects: Sequence[Suspect], undecided: Sequence[str]) -> Iterator[str]:
    for suspect in suspects:
        if suspect.flaky or suspect.is_miss:
            yield f"  {'flaky' if suspect.flaky else 'MISS'} {suspect.test}: {_evidence(suspect)}"
        else:
            yield f"  UNDECIDED {suspect.test}: the rerun gives no result even with no fault"
    if undecided:
        yield f"  UNDECIDED: {len(undecided)} skipped tests did not finish; give --test-some"


def _evidence(suspect: Suspect) -> str:
    alone = {None: "", True: "; fails alone", False: "; passes alone"}[suspect.fails_alone]
    return (
        f"failed {suspect.failures_with_fault} of {suspect.reruns} reruns with the fault, "
        f"{suspect.failures_without_fault} without{alone}"
    )


def _row(kind: str, trials: Sequence[Trial]) -> tuple[str, ...]:
    share = mean(trial.selected / trial.tests for trial in trials)
    by_class = mean(trial.selected_by_class / trial.tests for trial in trials)
    return (
        kind,
        str(len(trials)),
        str(sum(bool(trial.broken or trial.hung) for trial in trials)),
        str(sum(len(trial.misses) for trial in trials)),
        str(sum(suspect.flaky for trial in trials for suspect in trial.suspects)),
        f"{share:.1%}",
        f"{by_class:.1%}",
        f"{share / by_class:.2f}" if by_class else "-",
    )
