"""Reads JUnit XML. A test is `pkg.Class#method`, with all its invocations, as in winnow."""

import re
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

SKIPPED, PASSED, FAILED = OUTCOMES = ("skipped", "passed", "failed")  # A later one outweighs.

Outcomes = dict[str, str]


def read_outcomes(reports: Iterable[Path]) -> Outcomes:
    """A failure of a class's set-up or tear-down comes as the test `pkg.Class#`."""
    outcomes: Outcomes = {}
    for report in reports:
        try:
            cases = list(ElementTree.parse(report).iter("testcase"))
        except ElementTree.ParseError:
            continue  # Its writer was killed, and its tests count as unfinished.
        for case in cases:
            test = _name_of(case)
            both = outcomes.get(test, SKIPPED), _outcome_of(case)
            outcomes[test] = max(both, key=OUTCOMES.index)
    return outcomes


def class_of(test: str) -> str:
    """The top-level class."""
    return re.split(r"[$#]", test)[0]


def _name_of(case: ElementTree.Element) -> str:
    owner = case.get("classname", "")
    method = re.split(r"[(\[{]", case.get("name", ""))[0]
    of_class = method in (owner, "initializationError", "executionError")
    return f"{owner}#{'' if of_class else method}"


def _outcome_of(case: ElementTree.Element) -> str:
    tags = {child.tag for child in case}
    if tags & {"failure", "error", "flakyFailure", "flakyError"}:
        return FAILED
    return SKIPPED if "skipped" in tags else PASSED
