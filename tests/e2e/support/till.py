"""A till, and the edits by which the tests of winnow's explanations break and refactor it."""

from support.plain import PlainProject
from support.project import Build

TILL, PRICES = "main/shop/Till.java", "main/shop/Prices.java"
SOURCES = {
    TILL: """
        package shop;
        public class Till {
          int sales;
          int total(int count) {
            sales++;
            int net = Prices.net(count);
            return net + Prices.tax(net);
          }
          String receipt(String name) {
            StringBuilder text = new StringBuilder();
            text.append("Dear ");
            text.append(name);
            text.append(", you were served ");
            text.append(sales);
            text.append(" times.");
            if (name.isEmpty()) {
              text.append(" Who are you?");
            }
            return text.toString();
          }
        }""",
    PRICES: """
        package shop;
        class Prices {
          static int net(int count) {
            if (count >= 10) {
              return count * 90;
            }
            return count * 100;
          }
          static int tax(int net) {
            return net / 10;
          }
        }""",
}
TESTS = """
    class TillTest {
      @Test void few() { assertEquals(220, new Till().total(2)); }
      @Test void many() { assertEquals(990, new Till().total(10)); }
      @Test void tax() { assertEquals(5, Prices.tax(50)); }
      @Test void receipt() { assertTrue(new Till().receipt("Ann").startsWith("Dear Ann")); }
    }"""


def break_discount(till: PlainProject) -> None:
    """Only `many` gets there, and fails."""
    till.edit(PRICES, "count * 90", "count * 80")


def reword_tax(till: PlainProject) -> None:
    """Harmless, but beyond the prover."""
    till.edit(PRICES, "net / 10", "Math.floorDiv(net, 10)")


def extract_greeting(till: PlainProject) -> None:
    """A pure refactoring."""
    body = 'text.append("Dear ");\n    text.append(name);'
    helper = f"private void greet(StringBuilder text, String name) {{\n    {body}\n  }}"
    till.edit(TILL, body, "greet(text, name);")
    till.edit(TILL, "String receipt(", f"{helper}\n  String receipt(")


def run_all_edits(till: PlainProject) -> Build:
    for edit in (break_discount, reword_tax, extract_greeting):
        edit(till)
    return till.compile().run()
