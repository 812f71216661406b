"""A cart with JUnit Jupiter tests, for the cells of the matrix in which the build is the point."""

from collections.abc import Callable

from support.cycle import CART, CART_FILE, check_cart_cycle
from support.project import Build, Project


def java_test(name: str, body: str) -> dict[str, str]:
    """The file of the test class shop.NAME, with the usual imports."""
    return {
        f"test/shop/{name}.java": (
            "package shop;\n"
            "import static org.junit.jupiter.api.Assertions.*;\n"
            "import org.junit.jupiter.api.*;\n"
            f"class {name} {{\n{body}\n}}\n"
        )
    }


SHOP = {
    CART_FILE: CART,
    **java_test(
        "CartTest",
        """@Test void small() { assertEquals(25, Cart.total(10, 2)); }
        @Test void label() { assertEquals("1 items", Cart.label(1)); }""",
    ),
    **java_test("LabelTest", '@Test void label() { assertEquals("2 items", Cart.label(2)); }'),
}
SMALL = "CartTest#small"
TESTS = {SMALL, "CartTest#label", "LabelTest#label"}


def check_shop_cycle(project: Project, run: Callable[[], Build]) -> None:
    check_cart_cycle(project, run, tests=TESTS, failing={SMALL})
