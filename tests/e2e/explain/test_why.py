"""`winnow why`, `winnow suspects` and `winnow stats` after real runs."""

import pytest

from support.plain import PlainProject
from support.till import PRICES, break_discount, reword_tax, run_all_edits


def words(text: str) -> str:
    return " ".join(text.split())


def test_why_shows_each_change_with_its_path_and_source(till: PlainProject) -> None:
    run_all_edits(till)
    failed = words(till.ask("why", "many").stdout)
    assert failed.startswith("shop.TillTest#many ran in the last run, and failed")
    assert (
        "old Prices.java:5 return count * 90; new Prices.java:5 return count * 80; "
        "call path shop.TillTest.many() -> shop.Till.total(int) -> shop.Prices.net(int)"
    ) in failed
    assert "new Prices.java:10 return Math.floorDiv(net, 10);" in failed
    assert failed.endswith("changes as above")

    skipped = words(till.ask("why", "TillTest#receipt").stdout)
    assert skipped.startswith("shop.TillTest#receipt was skipped in the last run")
    assert skipped.count("verdict preserving") == 1
    assert "refactoring Extract Method private greet(" in skipped
    assert "[pure] depends on AM shop.Till.greet(StringBuilder, String)" in skipped

    (last,) = till.winnow.json("why", "few", cwd=till.root)["last_run"]
    assert [(each["change"]["subject"], each["harmless"]) for each in last["affects"]] == [
        ("shop.Prices.tax(int)", False),
        ("shop.Prices.net(int)", True),
    ]

    mistyped = till.ask("why", "TillTest#recipt")
    assert mistyped.returncode == 5
    assert "did you mean shop.TillTest#receipt?" in mistyped.stderr


def test_why_everything_reran_has_a_line_and_a_remedy(till: PlainProject) -> None:
    till.flags.append("-ea")
    till.run()
    headline, remedy = till.ask("why").stdout.splitlines()[:2]
    assert headline.startswith("Ran 4 of 4 tests, for one reason: ")
    assert "flag" in headline
    assert remedy == "Remedy: keep the JDK, its flags and the libraries the same from run to run"


def test_suspects_are_ranked_for_as_long_as_the_test_fails(till: PlainProject) -> None:
    assert "no test failed" in till.ask("suspects").stderr
    notes = run_all_edits(till).notes
    assert [note.partition(" (")[0] for note in notes[:-1]] == [
        "suspect 1: CM shop.Prices.net(int)",
        "suspect 2: CM shop.Prices.tax(int)",
    ]
    for _ in range(2):
        first, second = till.winnow.json("suspects", cwd=till.root)["suspects"]
        assert (first["ochiai"], first["tarantula"]) == (1, 1)
        assert (second["failed_tests"], second["passed_tests"]) == (["shop.TillTest#many"], 2)
        assert (second["ochiai"], second["tarantula"]) == pytest.approx((3**-0.5, 0.6))
        assert till.run().tests.ran == {"TillTest#many"}


def test_a_suspect_names_the_refactoring_that_went_wrong(till: PlainProject) -> None:
    till.edit(PRICES, "return count * 90;", "return bulk(count, 90);")
    helper = "static int bulk(int count, int price) { return count * price + 1; }"
    till.edit(PRICES, "static int tax", f"{helper}\n  static int tax")
    till.compile().run()
    suspects = till.winnow.json("suspects", cwd=till.root)["suspects"]
    tags = {(each["type"], each["tag"]) for one in suspects for each in one["refactorings"]}
    assert tags == {("Extract Method", "mixed")}


def test_markdown_sums_up_the_run(till: PlainProject) -> None:
    run_all_edits(till)
    summary = till.ask("why", "--format", "markdown").stdout
    assert summary == till.ask("report", "--format", "markdown").stdout
    assert summary.startswith("### winnow ran 3 of 4 tests, 1 failed, saved ")
    assert "Prices.java:5) ` | 1 | 0 | 1.00 |" in summary
    assert "in class shop.Till ` | pure |" in summary


def test_stats_add_up_past_runs(till: PlainProject) -> None:
    for edit in (reword_tax, break_discount):
        edit(till)
        till.compile().run()
    stats = till.winnow.json("stats", cwd=till.root)
    assert [run["summary"]["ran"] for run in stats["runs"]] == [4, 3, 1]
    assert {each["cause"]: each["tests"] for each in stats["causes"]} == {"new": 4, "change": 4}
    assert till.ask("stats").stdout.startswith("In 3 runs, 4 of 12 tests were skipped")
