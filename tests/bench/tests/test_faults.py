"""Where faults are found, and how they are dealt out."""

from collections import Counter

import pytest

from seeding.fault import KINDS
from seeding.java import parse
from seeding.plan import find_faults, plan_slots

SHAPE = """\
class Shape {
  private static final long serialVersionUID = 7L;
  static final int SIDES = 4;
  static final String HOME = home();
  static { register("café"); }
  boolean filled = true;
  @Size(max = 9) int area(int w) { return w * SIDES; } // Not 5 < 6.
  final void lock() {}
}
"""
SQUARE = """\
class Square extends Shape {
  @Override public String toString() { return name; }
}
"""


@pytest.fixture
def faults(tmp_path):
    for name, text in {"j/Shape.java": SHAPE, "j/Square.java": SQUARE, "r/a.txt": "one\n"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return find_faults(tmp_path, ["j"], ["r", "absent"], [])


def described(faults, kind):
    return {fault.description for fault in faults if fault.kind == kind}


def test_code_is_classed_by_where_it_stands(faults):
    assert described(faults, "body") == {"* -> /"}
    assert described(faults, "constant") == {"4 -> (4 + 1)"}
    assert described(faults, "initialiser") == {
        "home() -> null",
        'register("café"); -> ;',
        '"café" -> "xcafé"',
        "true -> false",
    }


def test_overrides_are_added_where_allowed_and_deleted(faults):
    assert {d for d in described(faults, "override") if "Shape" not in d} == {
        "add area() to Square",
        "add equals() to Square",
        "add hashCode() to Square",
        "delete toString()",
    }


def test_every_fault_changes_its_file_and_leaves_java_that_parses(faults, tmp_path):
    for fault in faults:
        before = (tmp_path / fault.file).read_bytes()
        after = fault.applied_to(before)
        assert after != before
        assert fault.kind == "resource" or not parse(fault.file, after).root.has_error


def test_excluded_files_are_spared(faults, tmp_path):
    rest = find_faults(tmp_path, ["j"], ["r"], ["*/Shape.java"])
    assert {fault.file for fault in rest} == {"j/Square.java", "r/a.txt"}


def test_kinds_take_turns_and_no_fault_comes_twice(faults):
    slots = plan_slots(faults, 10, seed=1, by_file=False)
    assert [slot.number for slot in slots] == list(range(10))
    assert [slot.candidates[0].kind for slot in slots[:5]] == list(KINDS)
    assert Counter(fault for slot in slots for fault in slot.candidates) == Counter(faults)


def test_the_seed_decides_the_plan(faults):
    assert plan_slots(faults, 5, 1, False) == plan_slots(faults, 5, 1, False)
    assert plan_slots(faults, 5, 1, False) != plan_slots(faults, 5, 2, False)
