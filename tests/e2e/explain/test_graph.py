"""`winnow graph` and `winnow tests`."""

from support.plain import PlainProject


def test_a_graph_comes_as_a_tree_as_dot_and_as_json(till: PlainProject) -> None:
    tree = till.ask("graph", "many").stdout
    assert tree.startswith("shop.TillTest#many (passed, ")
    assert (
        "    shop.Till.total(int) on shop.Till\n"
        "      reads shop.Till.sales\n"
        "      writes shop.Till.sales\n"
        "      shop.Prices.net(int)\n"
    ) in tree
    dot = till.ask("graph", "many", "--format", "dot").stdout
    assert dot.startswith('digraph "shop.TillTest#many" {')
    assert '"shop.Till.total(int)" -> "shop.Prices.tax(int)"' in dot
    own = till.winnow.json("graph", "many", cwd=till.root)["parts"][0]
    assert {node["method"]: node["lines"] for node in own["nodes"]}["shop.Prices.net(int)"] == [
        4,
        5,
    ]


def test_tests_lists_who_reaches_a_member(till: PlainProject) -> None:
    def reachers(member: str) -> set[str]:
        (found,) = till.winnow.json("tests", member, cwd=till.root)["members"]
        return {each["test"].partition("#")[2] for each in found["tests"]}

    assert reachers("Prices.net") == {"few", "many"}
    assert reachers("shop.Till.sales") == {"few", "many", "receipt"}
    assert reachers("Prices") == {"few", "many", "tax"}
    mistyped = till.ask("tests", "Prices.tux")
    assert mistyped.returncode == 5
    assert "did you mean shop.Prices.tax?" in mistyped.stderr


def test_what_a_test_inherits_is_told_apart(plain: PlainProject) -> None:
    plain.add(
        "class Rates { static final int VAT = load(); static int load() { return 20; } }",
        "class RatesTest { @Test void vat() { assertEquals(20, Rates.VAT); } }",
    )
    plain.record()
    assert "shop.RatesTest#vat, through " in plain.ask("tests", "Rates.load").stdout
    own, _, inherited = plain.ask("graph", "vat").stdout.partition("inherited from")
    assert "Rates.load" not in own
    assert "shop.Rates.load()" in inherited
