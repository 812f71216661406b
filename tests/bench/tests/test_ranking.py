"""The decoys of rank-suspects, and how it reads a ranking."""

import random

from ranking.cli import summarise
from ranking.decoys import choose_decoys, lines_of_method, reached_lines, write_all
from ranking.trials import Trial, ranks_of
from seeding.fault import Fault

FILE = "src/p/Cart.java"
CART = """\
package p;
class Cart {
  Cart() {
    this(1);
  }
  int total(int n) {
    if (n < 0) { return 0; }
    return n * 2;
  }
  int tax(int n) {
    return n / 10;
  }
  int unused() {
    return 0;
  }
}
"""


def part(inherited_from, lines):
    nodes = [{"method": method, "lines": some} for method, some in lines.items()]
    return {"inherited_from": inherited_from, "nodes": nodes}


def test_decoys_lie_on_the_tests_way_and_outside_the_faulty_method(tmp_path):
    (tmp_path / "src/p").mkdir(parents=True)
    (tmp_path / FILE).write_text(CART)
    start = CART.index("/ 10")
    fault = Fault("body", FILE, "tax", start, start + 1, b"*", 11, "")
    own = {None: [], "p.Cart.<init>()": [4], "p.Cart.total(int)": [7], "p.Cart.tax(int)": [11]}
    own["p.CartTest.adds()"] = [14]
    graph = {"parts": [part(None, own), part("set-up", {"p.Cart.unused()": [14]})]}
    decoys = choose_decoys(
        tmp_path, reached_lines(graph, tmp_path, ["src"]), fault, random.Random(1)
    )
    assert lines_of_method(tmp_path, fault) == range(10, 13)
    write_all([*decoys, fault], tmp_path)
    expected = CART.replace("if (n", "Thread.currentThread(); if (n").replace("/ 10", "* 10")
    assert (tmp_path / FILE).read_text() == expected


def test_a_tie_counts_against_the_fault_in_the_worst_rank():
    def suspect(line, ochiai):
        return {"change": line and {"file": FILE, "line": line}, "ochiai": ochiai, "tarantula": 1}

    suspects = [suspect(None, 1), suspect(11, 0.5), suspect(7, 0.5), suspect(4, 0.1)]
    assert ranks_of(suspects, FILE, range(10, 13)) == (2, 3)
    assert ranks_of(suspects, FILE, range(13, 16)) == (None, None)


def test_a_fault_that_is_not_listed_counts_as_a_failure():
    trials = [Trial(0, "", [], 1, 11, *ranks) for ranks in [(1, 4), (None, None)]]
    assert summarise(trials) == [
        "2 trials; the fault was not listed in 1",
        "in the top 1: 1 (50%); if ties lose: 0 (0%)",
        "in the top 3: 1 (50%); if ties lose: 0 (0%)",
    ]
