"""Many questions to one recording: each makes an edit, asks `winnow select` and undoes it."""

import shutil
import subprocess
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import Path

from support.project import Project

COMPILER = Path(__file__).with_name("Compiler.java")


@dataclass(frozen=True)
class Edit:
    """Replaces `old`, which occurs once. No `old` adds the file, and no `new` deletes it."""

    file: str
    old: str | None
    new: str | None

    def apply(self, project: Project) -> None:
        if self.new is None:
            project.path(self.file).unlink()
        elif self.old is None:
            project.write({self.file: self.new})
        else:
            project.edit(self.file, self.old, self.new)


@dataclass(frozen=True)
class Trial:
    """What an edit selects: all of `runs`, and beyond those only some of `may_run`."""

    edit: Edit
    runs: Set[str] = frozenset()
    may_run: Set[str] = frozenset()


def check_trials(
    project: Project, outputs: Mapping[str, str], options: Sequence[str], trials: Sequence[Trial]
) -> None:
    """`outputs` has the folders that `main` and `test` are built into; `options` are javac's."""
    wrong = []
    command = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", str(COMPILER)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=project.root, stdin=pipe, stdout=pipe, text=True) as javac:
        for trial in trials:
            output = project.root / outputs[trial.edit.file.partition("/")[0]]
            originals = [project.root / "src", output]
            for folder in originals:
                shutil.copytree(folder, folder.with_suffix(".kept"))
            trial.edit.apply(project)
            _build(project, trial.edit.file, output, options, javac)
            selected = project.selected()
            if missed := trial.runs - selected.keys():
                wrong.append(f"{trial.edit} skips {sorted(missed)}")
            if needless := sorted(selected.keys() - trial.runs - trial.may_run):
                wrong.append(f"{trial.edit} runs {needless}, as {selected[needless[0]]['reason']}")
            for folder in originals:
                shutil.rmtree(folder)
                folder.with_suffix(".kept").rename(folder)
    assert not wrong, "\n".join(wrong)


def _build(
    project: Project,
    file: str,
    output: Path,
    options: Sequence[str],
    javac: "subprocess.Popen[str]",
) -> None:
    source, target = project.path(file), output / file.partition("/")[2]
    if source.suffix != ".java":
        target.unlink(missing_ok=True)
        if source.exists():
            shutil.copy(source, target)
    elif not source.exists():
        (made,) = output.rglob(f"{source.stem}.class")
        made.unlink()
    else:
        assert javac.stdin
        assert javac.stdout
        arguments = [*options, "-proc:none", "-nowarn", "-d", output, source]
        print(*arguments, sep="\t", file=javac.stdin, flush=True)
        assert javac.stdout.readline() == "0\n", f"{file} does not compile"


def check_plain_trials(project: Project, jars: Sequence[Path], trials: Sequence[Trial]) -> None:
    """For a project that PlainProject.compile() built."""
    class_path = ":".join(["out", *map(str, jars)])
    check_trials(project, {"test": "out"}, ["--release", "8", "-cp", class_path], trials)
