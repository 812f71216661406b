"""Colour, man pages and completion."""

import os
import pty
import re
import subprocess
from pathlib import Path

import pytest

from support.plain import PlainProject
from support.winnow import Variables, Winnow


def on_terminal(till: PlainProject, variables: Variables) -> bytes:
    """What `winnow why` shows there."""
    reader, writer = pty.openpty()
    environment = till.winnow.environment({"TERM": "xterm", "NO_COLOR": "", **variables})
    subprocess.check_call(
        [till.winnow.program, "why"], cwd=till.root, env=environment, stdout=writer
    )
    shown = os.read(reader, 4096)
    os.close(reader)
    os.close(writer)
    return shown


def commands(winnow: Winnow) -> set[str]:
    found = set(re.findall(r"^  ([a-z]+) {2,}", winnow("--help").stdout, re.M))
    assert {"run", "why", "report"} <= found
    return found


def test_colour_is_only_for_a_terminal_that_wants_it(till: PlainProject) -> None:
    assert b"\033[1mRan 4 of 4" in on_terminal(till, {})
    for variables in ({"NO_COLOR": "1"}, {"TERM": "dumb"}):
        assert on_terminal(till, variables).startswith(b"Ran 4 of 4")
    assert "\033" not in till.ask("why", env={"TERM": "xterm"}).stdout


def test_each_command_has_a_man_page_that_groff_takes(winnow: Winnow, binaries: Path) -> None:
    for name in ["winnow", *(f"winnow-{command}" for command in commands(winnow))]:
        call = [
            "groff",
            "-man",
            "-Tascii",
            "-ww",
            "-P-cbou",
            binaries / f"../share/man/man1/{name}.1",
        ]
        done = subprocess.run(call, capture_output=True, text=True, check=True)
        assert (done.stderr, f"NAME {name} - " in " ".join(done.stdout.split())) == ("", True)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("sus", "suspects"), ("coverage --f", "--format"), ("coverage --format j", "json jacoco")],
)
def test_bash_completes(binaries: Path, typed: str, offered: str) -> None:
    script = f"""
        source {binaries}/../share/bash-completion/completions/winnow
        COMP_WORDS=(winnow {typed}) COMP_CWORD={len(typed.split())}
        $(complete -p winnow | sed 's/.*-F //; s/ .*//')
        echo "${{COMPREPLY[@]}}"
    """
    assert subprocess.check_output(["bash", "-c", script], text=True).strip() == offered


def test_zsh_completes(binaries: Path, tmp_path: Path) -> None:
    setup = f"fpath=({binaries}/../share/zsh/site-functions $fpath); autoload compinit; compinit -u"
    script = f"""
        zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell '{setup}; winnow() {{ echo "got:$*:" }}'
        zpty -w shell $'winnow cov\\t--fo\\tlc\\t'
        zpty -r -m shell shown '*got:c*:*'
        print -r -- $shown
    """
    environment = {**os.environ, "HOME": str(tmp_path), "TERM": "xterm"}
    shown = subprocess.check_output(["zsh", "-fc", script], env=environment, text=True, timeout=60)
    assert re.search("got:coverage --format[ =]lcov:", shown)
