"""Classes that Kotlin or Lombok made, of which winnow knows only the bytecode."""

import pytest

from support.cycle import check_cycle
from support.maven import MavenProject, dependency, pom
from support.shop import java_test

KOTLIN = "2.2.21"
KOTLIN_PLUGIN = f"""
    <plugin>
      <groupId>org.jetbrains.kotlin</groupId><artifactId>kotlin-maven-plugin</artifactId>
      <version>{KOTLIN}</version>
      <executions><execution><goals><goal>compile</goal><goal>test-compile</goal></goals></execution>
      </executions>
      <configuration><jvmTarget>17</jvmTarget><useDaemon>false</useDaemon></configuration>
    </plugin>"""
CART_FILE = "src/main/java/shop/Cart.kt"
CART = """
    package shop

    import kotlin.coroutines.resume
    import kotlin.coroutines.suspendCoroutine

    data class Line(val price: Int, val count: Int = 1)

    inline fun <T> List<T>.addUp(amount: (T) -> Int): Int {
      var sum = 0
      for (item in this) sum += amount(item)
      return sum
    }

    class Cart(private val lines: List<Line>) {
      fun total(freeFrom: Int = 50): Int {
        val sum = lines.addUp { it.price * it.count }
        return sum + (if (sum >= freeFrom) 0 else 5)
      }

      fun pieces(): Int = lines.addUp { it.count }

      fun dearest(): () -> Int = { lines.maxOf { it.price } }

      suspend fun quote(): Int {
        val fee = 2
        val rate = suspendCoroutine { it.resume(3) }
        return lines.size * rate + fee
      }

      companion object {
        fun of(vararg prices: Int) = Cart(prices.map { Line(it) })
      }
    }
    """
TEST_FILE = "src/test/java/shop/CartTest.kt"
CART_TEST = """
    package shop

    import kotlin.coroutines.*
    import org.junit.jupiter.api.Assertions.assertEquals
    import org.junit.jupiter.api.Test

    class CartTest {
      @Test fun small() = assertEquals(25, Cart(listOf(Line(10, 2))).total())
      @Test fun pieces() = assertEquals(2, Cart.of(1, 2).pieces())
      @Test fun dearest() = assertEquals(7, Cart.of(7, 2).dearest()())
      @Test fun copies() = assertEquals("Line(price=1, count=3)", "${Line(1).copy(count = 3)}")

      @Test fun quote() {
        var quoted = 0
        val done = Continuation<Int>(EmptyCoroutineContext) { quoted = it.getOrThrow() }
        suspend { Cart.of(1).quote() }.startCoroutine(done)
        assertEquals(5, quoted)
      }
    }
    """


def named(methods: str) -> set[str]:
    return {f"CartTest#{method}" for method in methods.split()}


@pytest.mark.slow
def test_kotlin(project: MavenProject) -> None:
    library = dependency(f"org.jetbrains.kotlin:kotlin-stdlib:{KOTLIN}", "compile")
    text = pom(dependencies=library, plugins=KOTLIN_PLUGIN)
    project.write({CART_FILE: CART, TEST_FILE: CART_TEST, "pom.xml": text})
    goals = iter(["test", "surefire:test", "test", "test"])  # Kotlin compiles all each time.

    def refactor() -> None:
        """Every line moves, those of the inline function in its callers too."""
        project.edit(CART_FILE, "data class", "fun unused() = 1\n\ndata class")
        project.edit(CART_FILE, "(if (sum >= freeFrom) 0 else 5)", "shipping(sum, freeFrom)")
        shipping = "private fun shipping(sum: Int, limit: Int) = if (sum < limit) 5 else 0"
        project.edit(CART_FILE, "  fun pieces", f"  {shipping}\n\n  fun pieces")
        project.edit(CART_FILE, "fee", "charge", count=2)
        project.edit(CART_FILE, "item", "each", count=2)
        project.edit(TEST_FILE, "assertEquals(5, quoted)", "check(quoted)")
        helper = "private fun check(quoted: Int) = assertEquals(5, quoted)"
        project.edit(TEST_FILE, "  @Test fun quote", f"  {helper}\n\n  @Test fun quote")

    def plant_bugs() -> None:
        project.edit(CART_FILE, "5 else 0", "6 else 0")
        project.edit(CART_FILE, "rate + charge", "rate - charge")
        project.edit(CART_FILE, "maxOf", "minOf")

    check_cycle(
        lambda: project.run(next(goals)),
        refactor,
        plant_bugs,
        tests=named("small pieces dearest copies quote"),
        failing=named("small dearest quote"),
    )
    project.write({CART_FILE: CART.replace("var sum = 0", "var sum = 1"), TEST_FILE: CART_TEST})
    build = project.run()
    assert build.tests.failed == named("small pieces")
    assert set(build.tests.skipped) == named("copies")


ORDER_FILE = "main/shop/Order.java"
ORDER = """
    package shop;

    @lombok.Value
    @lombok.Builder
    public class Order {
      int price;
      @lombok.Builder.Default int count = 1;
      @lombok.NonNull String note;

      public int total() {
        int sum = price * count;
        return sum + (sum >= 50 ? 0 : 5);
      }
    }
    """
ORDER_TESTS = """
    static Order.OrderBuilder of(int price) { return Order.builder().price(price).note(""); }
    @Test void small() { assertEquals(25, of(10).count(2).build().total()); }
    @Test void needsNote() { assertThrows(NullPointerException.class, () -> of(1).note(null)); }
    @Test void defaults() { assertEquals(1, of(10).build().getCount()); }
    @Test void differs() { assertNotEquals(of(1).count(1).build(), of(2).count(1).build()); }
    """


@pytest.mark.slow
def test_lombok(project: MavenProject) -> None:
    lombok = dependency("org.projectlombok:lombok:1.18.42", "provided")
    text = pom(dependencies=lombok)
    project.write({ORDER_FILE: ORDER, **java_test("OrderTest", ORDER_TESTS), "pom.xml": text})

    def refactor() -> None:
        project.edit(ORDER_FILE, "(sum >= 50 ? 0 : 5);", "shipping(sum);")
        shipping = "private static int shipping(int net) { return net < 50 ? 5 : 0; }"
        project.edit(ORDER_FILE, "public int total", f"{shipping}\n  public int total")
        project.edit(ORDER_FILE, "int sum = price", "int sum = getPrice()")

    def plant_bugs() -> None:
        """Two of them are only in code that Lombok writes."""
        project.edit(ORDER_FILE, "? 5 : 0", "? 6 : 0")
        project.edit(ORDER_FILE, "count = 1", "count = 0")
        project.edit(ORDER_FILE, "  int price;", "  @lombok.EqualsAndHashCode.Exclude int price;")

    tests = {f"OrderTest#{name}" for name in ("small", "needsNote", "defaults", "differs")}
    check_cycle(
        project.run, refactor, plant_bugs, tests=tests, failing=tests - {"OrderTest#needsNote"}
    )
