"""Sums up trials and winnow's answers for people."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import mean

from .folder import Answer, Trial
from .plan import KINDS

COLUMNS = (
    "applied",
    "compiled",
    "tested",
    "broke a test",
    "misses",
    "harmless",
    "rerun none",
    "its share",
    "rerun",
    "no proofs",
)
NAME_WIDTH = 22
MOST_NAMES = 4  # Of the trials with one cause.

Answers = Mapping[str, Answer]


def describe_trial(trial: Trial) -> str:
    outcome = f"{len(trial.broken)} broken" if trial.compiled else "does not compile"
    if trial.untested:
        outcome = "not tested yet"
    elif trial.unfinished:
        outcome += ", hung or crashed"
    return f"{trial.name} {trial.file}:{trial.line}: {trial.form}: {trial.description}: {outcome}"


def describe_answer(trial: Trial, answer: Answer) -> str:
    summary = f"{describe_trial(trial)}, {answer.selected} rerun, {len(answer.misses)} missed"
    return f"{summary}\n  {answer.example}" if answer.example else summary


def is_safe(trials: Sequence[Trial], answers: Answers) -> bool:
    return not any(each.misses or each.undecided for each in _answers_to(trials, answers))


def summary(trials: Sequence[Trial], answers: Answers) -> Iterator[str]:
    if not trials:
        yield "no refactoring was applied"
        return
    yield from _findings(trials, answers)
    yield from _table(trials, answers)
    asked = _answers_to(trials, answers)
    if asked:
        yield f"{asked[-1].always} of {asked[-1].tests} tests always run, and are not counted"
    if unasked := sum(trial.compiled for trial in trials) - len(asked):
        yield f"winnow has not been asked about {unasked} that compiled"
    if early := _answers_to([trial for trial in trials if trial.untested], answers):
        quiet = sum(answer.selected == 0 for answer in early)
        yield f"of {len(early)} that are not tested yet, {quiet} rerun none"
    yield from _causes(_answers_to([trial for trial in trials if not trial.harmful], answers))


def _answers_to(trials: Sequence[Trial], answers: Answers) -> list[Answer]:
    return [answers[trial.name] for trial in trials if trial.name in answers]


def _findings(trials: Sequence[Trial], answers: Answers) -> Iterator[str]:
    for trial in trials:
        if not is_safe([trial], answers):
            answer = answers[trial.name]
            yield describe_trial(trial)
            yield from (f"  MISS {test}" for test in answer.misses)
            if count := len(answer.undecided):
                yield f"  UNDECIDED: {count} skipped tests did not finish; give --test-some"


def _table(trials: Sequence[Trial], answers: Answers) -> Iterator[str]:
    groups: dict[str, Sequence[Trial]] = {}
    for kind in KINDS:
        groups[kind] = [trial for trial in trials if trial.kind == kind]
        for form in sorted({trial.form for trial in groups[kind]} - {kind}):
            groups[f"  {form}"] = [trial for trial in groups[kind] if trial.form == form]
    yield "  ".join(["kind".ljust(NAME_WIDTH), *COLUMNS])
    for name, group in {**groups, "all": trials}.items():
        if group:
            cells = zip(_row(group, answers), COLUMNS, strict=True)
            yield "  ".join([name.ljust(NAME_WIDTH), *(c.rjust(len(title)) for c, title in cells)])


def _row(trials: Sequence[Trial], answers: Answers) -> list[str]:
    harmless = _answers_to([trial for trial in trials if trial.harmless], answers)
    quiet = sum(answer.selected == 0 for answer in harmless)
    counts = [
        len(trials),
        sum(trial.compiled for trial in trials),
        sum(trial.compiled and not trial.untested for trial in trials),
        sum(trial.harmful for trial in trials),
        sum(len(answer.misses) for answer in _answers_to(trials, answers)),
        len(harmless),
        quiet,
    ]
    return [
        *map(str, counts),
        f"{quiet / len(harmless):.1%}" if harmless else "-",
        _mean([answer.selected for answer in harmless]),
        _mean([answer.selected_without_proofs for answer in harmless]),
    ]


def _mean(counts: Sequence[int | None]) -> str:
    known = [count for count in counts if count is not None]
    return f"{mean(known):.0f}" if known and len(known) == len(counts) else "-"


def _causes(answers: Sequence[Answer]) -> Iterator[str]:
    """A trial counts once, under the cause of most of its tests."""
    groups: defaultdict[str, list[Answer]] = defaultdict(list)
    for answer in answers:
        if answer.selected:
            groups[max(answer.causes, key=answer.causes.__getitem__)].append(answer)
    if groups:
        yield "\nwhy those that broke no test rerun some:"
    for cause, group in sorted(groups.items(), key=lambda item: (-len(item[1]), item[0])):
        yield f"{len(group):5}  {cause}"
        yield "         " + " ".join(answer.name for answer in group[:MOST_NAMES])
