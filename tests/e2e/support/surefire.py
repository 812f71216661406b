"""Reads Surefire's and Failsafe's XML reports. A test is named `SimpleClassName#method`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree


@dataclass
class Report:
    """Test methods by outcome. One invocation that fails makes its method fail."""

    ran: set[str] = field(default_factory=set)
    failed: set[str] = field(default_factory=set)
    skipped: dict[str, str] = field(default_factory=dict)  # With the reason given.

    @property
    def passed(self) -> set[str]:
        return self.ran - self.failed


def report_files(root: Path) -> list[Path]:
    folders = ("surefire-reports", "failsafe-reports")
    return sorted(file for name in folders for file in root.glob(f"**/target/{name}/TEST-*.xml"))


def read_reports(root: Path) -> Report:
    """Gathers the reports of every module under `root`."""
    return read_report_files(report_files(root))


def read_report_files(files: Iterable[Path]) -> Report:
    report = Report()
    for file in files:
        for case in ElementTree.parse(file).iter("testcase"):
            test, skipped = _name_of(case), case.find("skipped")
            if skipped is not None:
                report.skipped[test] = skipped.get("message") or skipped.text or ""
                continue
            report.ran.add(test)
            if case.find("failure") is not None or case.find("error") is not None:
                report.failed.add(test)
    return report


def _name_of(case: ElementTree.Element) -> str:
    owner = case.get("classname", "").rpartition(".")[2]
    method = re.split(r"[(\[{]", case.get("name", ""))[0]
    return f"{owner}#{method}"
