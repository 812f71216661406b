"""`winnow changes`: refactorings, and the tests that exercise them or that they break."""

import json
from typing import Any

from support.plain import PlainProject

PRICES = """
    package shop;
    public class Prices {
      static final int RATE = 20;
      public static int net(int cents) { return cents * 3 + 1; }
      public static int tax(int cents) { return cents * RATE / 100; }
      public static int fee() { return 5; }
      static String label(String name) { return name.trim() + "!"; }
    }"""
PRICES_TEST = """
    package shop;
    import static org.junit.jupiter.api.Assertions.*;
    import org.junit.jupiter.api.Test;
    class PricesTest {
      @Test void one() { assertEquals(4, Prices.net(1)); }
      @Test void two() { assertEquals(2, Prices.tax(10)); }
      @Test void three() { assertEquals(12, Prices.net(2) + Prices.fee()); }
      @Test void four() {}
    }"""
FILE, TEST_FILE = "main/shop/Prices.java", "test/shop/PricesTest.java"


def ask(project: PlainProject, *arguments: str) -> Any:
    return json.loads(project.ask("changes", "--format", "json", *arguments).stdout)


def begin(project: PlainProject) -> None:
    project.write({FILE: PRICES, TEST_FILE: PRICES_TEST, ".gitignore": "out/\n"})
    project.git("init", "--quiet")
    project.commit()


def exercising(answer: Any) -> list[tuple[str, list[str]]]:
    return [
        (each["tag"], [test.partition("#")[2] for test in each["tests"]])
        for each in answer["refactorings"]
    ]


def test_refactorings_from_sources(plain: PlainProject) -> None:
    begin(plain)
    plain.edit(FILE, "net(", "gross(")
    plain.edit(FILE, "return 5", "return 6")
    answer = ask(plain)
    (renaming,) = answer["refactorings"]
    assert (renaming["type"], renaming["tag"]) == ("Rename Method", "unproved")
    assert renaming["rightSideLocations"][0] | {"description": ""} == {
        "filePath": "src/main/java/shop/Prices.java",
        "startLine": 4,
        "endLine": 4,
        "startColumn": 3,
        "endColumn": 62,
        "codeElementType": "METHOD_DECLARATION",
        "description": "",
        "codeElement": "public gross(cents int) : int",
    }
    kinds = [each["kind"] for each in answer["changes"]]
    assert sorted(kinds[index] for index in renaming["changes"]) == ["AM", "DM"]
    assert [kinds[index] for index in answer["other_changes"]] == ["CM"]
    done = plain.ask("changes")
    assert "\nChanges that no refactoring covers:\nCM shop.Prices.fee() " in done.stdout
    assert "since 'HEAD' is a revision" in done.stderr

    assert ask(plain, "--tests")["refactorings"][0]["tests"] is None
    text = plain.ask("changes", "--tests").stdout
    assert "  shop.PricesTest#one (src/test/java/shop/PricesTest.java:5)\n" in text
    assert "      shop.Prices.net(int) is now shop.Prices.gross(int)\n" in text
    assert "no test of this project has a record yet" in text


def test_tests_of_refactorings(plain: PlainProject) -> None:
    begin(plain)
    plain.record()
    plain.edit(FILE, "RATE", "PERCENT", count=2)
    plain.edit(FILE, "net(", "gross(")
    plain.edit(FILE, "return 5", "return 6")
    plain.edit(FILE, "label(", "title(")
    tests = [["two"], ["one", "three"], []]

    unbuilt = ask(plain, "--tests")
    assert exercising(unbuilt) == [("unproved", each) for each in tests]
    assert [each["line"] for each in unbuilt["tests"]["broken"]] == [5, 7]

    # The run on HEAD supplies its classes, so with the working tree built there are proofs.
    plain.edit(TEST_FILE, "net(", "gross(", count=2)
    plain.compile()
    built = ask(plain, "--tests")
    assert exercising(built) == [("pure", each) for each in tests]
    assert plain.ask("changes", "--tests").stdout.endswith(
        "    no test exercises it\n\n"
        "tested: 2 of 3 refactored members\n"
        "affected: 3 of 4 tests, of which 2 meet only pure changes\n"
    )

    # Records on the new version tell the same.
    plain.commit()
    assert plain.ask("run", "--all", "--", *map(str, plain.command())).returncode != 0
    assert exercising(ask(plain, "--tests", "HEAD~1", "HEAD")) == exercising(built)
