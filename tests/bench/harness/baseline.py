"""How the tests behave with no change, found without winnow and kept in the work folder."""

import json
import os
import re
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from . import CampaignError
from .junit import FAILED, SKIPPED, Outcomes, class_of
from .workspace import Workspace

STRACE = ["strace", "-f", "--seccomp-bpf", "-qq", "-xx", "-e", "trace=%file", "-e", "signal=none"]


@dataclass
class ClassRun:
    """A run of one test class by itself."""

    seconds: float
    file_names: list[str]  # The last part of each path that its processes gave to the kernel.


@dataclass
class Baseline:
    outcomes: Outcomes
    seconds: float
    classes: dict[str, ClassRun] = field(default_factory=dict)

    @property
    def tests(self) -> set[str]:
        """Those that run."""
        return {t for t, outcome in self.outcomes.items() if outcome != SKIPPED and t[-1] != "#"}

    @property
    def failing(self) -> set[str]:
        return {test for test, outcome in self.outcomes.items() if outcome == FAILED}

    def classes_that_touch(self, files: Iterable[str]) -> set[str]:
        names = {Path(file).name for file in files}
        return {name for name, run in self.classes.items() if not names.isdisjoint(run.file_names)}


def take_baseline(workspace: Workspace, isolated: bool) -> Baseline:
    """Runs only what the work folder does not hold yet."""
    file = workspace.folder / "baseline.json"
    baseline = _load(file) if file.exists() else _run_all(workspace)
    _save(baseline, file)
    if isolated:
        for name in sorted({class_of(test) for test in baseline.tests} - baseline.classes.keys()):
            baseline.classes[name] = _trace_class(workspace, name)
            _save(baseline, file)
    return baseline


def traced_file_names(log: str) -> set[str]:
    """Reads the output of `strace -xx`, whose strings are all in hexadecimal."""
    strings = set(re.findall(r'"((?:\\x[0-9a-f]{2})+)"', log))
    return {Path(os.fsdecode(bytes.fromhex(each.replace("\\x", "")))).name for each in strings}


def _run_all(workspace: Workspace) -> Baseline:
    workspace.restore()
    start = time.monotonic()
    outcomes = workspace.test(None, None)
    baseline = Baseline(outcomes, time.monotonic() - start)
    if not baseline.tests:
        reports = workspace.commands.reports
        raise CampaignError(f"no test is reported in '{reports}'; see {workspace.output}")
    return baseline


def _trace_class(workspace: Workspace, name: str) -> ClassRun:
    log = workspace.folder / "strace.log"
    workspace.restore()
    start = time.monotonic()
    outcomes = workspace.test([name], None, [*STRACE, "-o", str(log)])
    seconds = time.monotonic() - start
    if not outcomes:
        raise CampaignError(f"{name} reports no test when run by itself; see {workspace.output}")
    return ClassRun(seconds, sorted(traced_file_names(log.read_text(encoding="ascii"))))


def _load(file: Path) -> Baseline:
    saved = json.loads(file.read_text(encoding="utf-8"))
    classes = {name: ClassRun(**run) for name, run in saved["classes"].items()}
    return Baseline(saved["outcomes"], saved["seconds"], classes)


def _save(baseline: Baseline, file: Path) -> None:
    partial = file.with_suffix(".partial")
    partial.write_text(json.dumps(asdict(baseline)), encoding="utf-8")
    partial.replace(file)
