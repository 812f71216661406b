"""Reads a scenario file: a small Java project's history and what must happen at each step."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

EXPECTATIONS = ("fail", "run", "skip", "refactoring", "change")
SETTINGS = ("javac", "jvm", "env")
FILE_HEADER = re.compile(r"^-- (?:(edit|delete) )?(\S+) --\n", re.M)
EDIT = re.compile(r"^<<<\n(.*?)^---\n(.*?)^>>>\n", re.M | re.S)


class ScenarioError(Exception):
    """The scenario itself is wrong, whatever the product does."""


@dataclass
class Step:
    """One version of the project, whole, with the settings in force."""

    title: str
    files: dict[str, str]
    settings: dict[str, list[str]]
    expect: dict[str, list[str]] = field(default_factory=lambda: {k: [] for k in EXPECTATIONS})


def project_path(name: str) -> str:
    """Maps the short main/ and test/ prefixes to Maven's layout."""
    root, _, rest = name.partition("/")
    if root not in ("main", "test"):
        return name
    return f"src/{root}/{'java' if rest.endswith('.java') else 'resources'}/{rest}"


def edited(text: str, edits: str, name: str) -> str:
    pairs = EDIT.findall(edits)
    if not pairs:
        raise ScenarioError(f"{name}: an edit with no <<< --- >>> block")
    for old, new in pairs:
        old, new = old.removesuffix("\n"), new.removesuffix("\n")
        if text.count(old) != 1:
            raise ScenarioError(f"{name}: text to replace occurs {text.count(old)} times: {old!r}")
        text = text.replace(old, new)
    return text


def read_step(text: str, previous: Step) -> Step:
    head, *parts = FILE_HEADER.split(text)
    title, *lines = head.splitlines()
    step = Step(title.strip(), dict(previous.files), dict(previous.settings))
    for line in filter(str.strip, lines):
        key, _, value = line.partition(":")
        if key in SETTINGS:
            step.settings[key] = value.split()
        elif key == "refactoring":
            step.expect[key].append(value.strip())
        elif key in EXPECTATIONS:
            step.expect[key] += value.split()
        else:
            raise ScenarioError(f"unknown line in step {title!r}: {line!r}")
    for verb, name, body in zip(parts[0::3], parts[1::3], parts[2::3], strict=True):
        path = project_path(name)
        if verb and path not in step.files:
            raise ScenarioError(f"{name}: no such file to {verb}")
        if verb == "delete":
            del step.files[path]
        else:
            step.files[path] = edited(step.files[path], body, name) if verb else body
    return step


def read_scenario(path: Path) -> list[Step]:
    steps = [Step("", {}, {key: [] for key in SETTINGS})]
    for text in re.split(r"^===(?= )", path.read_text(encoding="utf-8"), flags=re.M)[1:]:
        steps.append(read_step(text, steps[-1]))
    if len(steps) < 3:
        raise ScenarioError("a scenario needs at least two steps")
    return steps[1:]
