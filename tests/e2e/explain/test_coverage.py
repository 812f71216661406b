"""`winnow coverage` after runs that skipped tests."""

from xml.etree import ElementTree

from support.plain import PlainProject
from support.till import PRICES, TILL, break_discount, extract_greeting, run_all_edits


def missed_lines(till: PlainProject) -> set[str]:
    """Their text."""
    files = till.winnow.json("coverage", cwd=till.root)["files"]
    assert len(files) == 2
    return {
        (till.root / file["path"]).read_text().splitlines()[line - 1].strip()
        for file in files
        for line in file["missed"]
    }


NEVER_RUN = {"class Prices {", 'text.append(" Who are you?");'}


def test_skipped_tests_count_though_their_lines_moved(till: PlainProject) -> None:
    assert missed_lines(till) == NEVER_RUN
    till.edit(TILL, "int sales;", "int sales;\n\n\n")
    till.edit(PRICES, "net", "base", 3)
    till.edit(TILL, "Prices.net", "Prices.base")
    assert not till.compile().run().tests.ran
    assert missed_lines(till) == NEVER_RUN


def test_a_proof_carries_lines_into_an_extracted_method(till: PlainProject) -> None:
    extract_greeting(till)
    assert not till.compile().run().tests.ran
    assert missed_lines(till) == {*NEVER_RUN, "}"}  # The helper's return matches no old event.


def test_a_test_that_must_run_first_is_left_out(till: PlainProject) -> None:
    break_discount(till)
    till.compile()
    assert "return count * 80;" in missed_lines(till)
    assert "leaves out 1 test" in till.ask("coverage").stderr


def test_lcov_and_jacoco_give_the_same_lines(till: PlainProject) -> None:
    run_all_edits(till)
    lcov = till.ask("coverage", "--format", "lcov").stdout
    assert (
        "SF:src/main/java/shop/Prices.java\n"
        "DA:2,0\nDA:4,1\nDA:5,1\nDA:7,1\nDA:10,1\nLF:5\nLH:4\nend_of_record\n"
    ) in lcov
    assert till.ask("coverage", "--format", "jacoco", "-o", "jacoco.xml").returncode == 0
    report = ElementTree.parse(till.root / "jacoco.xml")
    lines = report.iterfind("package[@name='shop']/sourcefile/line")
    assert [f"DA:{line.get('nr')},{int(line.get('ci') != '0')}" for line in lines] == [
        line for line in lcov.splitlines() if line.startswith("DA:")
    ]
    total = report.find("counter[@type='LINE']")
    assert (total.get("covered"), total.get("missed")) == ("17", "3")
