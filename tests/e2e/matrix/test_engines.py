"""The JUnit Platform: its oldest and newest versions, its suites, and other engines."""

import pytest

from support.cycle import CART, CART_FILE, check_cart_cycle
from support.plain import JUPITER, PlainProject
from support.project import Build

PAIR = """
  @Test void small() { assertEquals(15, Cart.total(10, 1)); }
  @Test void label() { assertEquals("2 items", Cart.label(2)); }
"""
CART_TEST = f"""import org.junit.jupiter.params.ParameterizedTest;
    import org.junit.jupiter.params.provider.ValueSource;
    class CartTest {{
      @BeforeAll static void start() {{ System.out.println("set-up"); }}
      @ParameterizedTest @ValueSource(ints = {{1, 2}})
      void table(int n) {{ assertEquals(10 * n + 5, Cart.total(10, n)); }}
      {PAIR}
      @Nested @TestInstance(TestInstance.Lifecycle.PER_CLASS) class Shared {{ {PAIR} }}
    }}"""
FAILING = {"CartTest#small", "CartTest#table", "CartTest$Shared#small"}
TESTS = {*FAILING, "CartTest#label", "CartTest$Shared#label"}


def run(plain: PlainProject, *selectors: str) -> Build:
    build = plain.compile().run(*selectors)
    assert ("set-up" in build.stdout) == bool(build.tests.ran)
    assert all(why.startswith("winnow: ") for why in build.tests.skipped.values())
    return build


@pytest.mark.slow
@pytest.mark.parametrize("version", ["junit5.3", "junit6"])
def test_versions_of_jupiter(plain: PlainProject, version: str) -> None:
    plain.framework = JUPITER.on(version)
    plain.write({CART_FILE: CART})
    plain.add(CART_TEST)
    check_cart_cycle(
        plain, lambda: run(plain), tests=TESTS, failing=FAILING, also_run={"CartTest$Shared#label"}
    )


@pytest.mark.slow
def test_a_suite(plain: PlainProject) -> None:
    plain.libraries = ["suites", "junit4", "vintage"]
    plain.write({CART_FILE: CART})
    plain.add(
        CART_TEST,
        """public class OldTest {
          @org.junit.Test public void small() { assertEquals(15, Cart.total(10, 1)); }
          @org.junit.Test public void label() { assertEquals("2 items", Cart.label(2)); }
        }""",
        """import org.junit.platform.suite.api.*;
        @Suite @SelectPackages("shop") class Everything {
          @BeforeSuite static void start() { System.out.println("set-up of the suite"); }
        }""",
    )
    check_cart_cycle(
        plain,
        lambda: run(plain, "class:shop.Everything"),
        tests={*TESTS, "OldTest#small", "OldTest#label"},
        failing={*FAILING, "OldTest#small"},
        also_run={"CartTest$Shared#label"},
    )
    plain.change("Everything", "System.out.println", "fail")
    assert len(plain.compile().selected()) == len(TESTS) + 2


@pytest.mark.slow
def test_a_parameterised_class_runs_whole(plain: PlainProject) -> None:
    plain.write({CART_FILE: CART})
    plain.add(
        f"""import org.junit.jupiter.params.*;
        @ParameterizedClass @org.junit.jupiter.params.provider.ValueSource(ints = {{1, 2}})
        class CartTest {{
          @Parameter int n;
          @BeforeAll static void start() {{ System.out.println("set-up"); }}
          {PAIR}
        }}"""
    )
    both = {"CartTest#small", "CartTest#label"}
    check_cart_cycle(
        plain,
        lambda: run(plain),
        tests=both,
        failing={"CartTest#small"},
        also_run={"CartTest#label"},
    )


FEATURES = {
    "features/totals.feature": """
        Feature: Totals
          Scenario: small
            Then 1 at 10 cost 15
          Scenario Outline: large
            Then <count> at 10 cost <total>
            Examples:
              | count | total |
              | 5     | 50    |
              | 6     | 60    |
        """,
    "features/labels.feature": """
        Feature: Labels
          Scenario: label
            Then 2 are "2 items"
        """,
}
STEPS = """import io.cucumber.java.en.Then;
    public class Steps {
      @io.cucumber.java.BeforeAll public static void start() { System.out.println("set-up"); }
      @Then("{int} at {int} cost {int}") public void cost(int count, int price, int total) {
        assertEquals(total, Cart.total(price, count));
      }
      @Then("{int} are {string}") public void are(int count, String label) {
        assertEquals(label, Cart.label(count));
      }
    }"""


def test_cucumber(plain: PlainProject) -> None:
    plain.libraries, plain.flags = ["cucumber"], ["-Dcucumber.glue=shop"]
    plain.write({CART_FILE: CART, **FEATURES})
    plain.add(STEPS, "class OtherTest { @Test void other() {} }")
    check_cart_cycle(
        plain,
        lambda: run(plain, "directory:features", "class:shop.OtherTest"),
        tests={"small", "Example_#1.1", "Example_#1.2", "label", "OtherTest#other"},
        failing={"small"},
        also_run={"Example_#1.1", "Example_#1.2"},  # Both paths end in the return that differs.
    )
    assert set(plain.selected()) == {"feature#small"}

    plain.edit("features/labels.feature", "2 are", "3 are")
    assert set(plain.selected()) == {"feature#small", "feature#label"}

    plain.add("public class Hook { @io.cucumber.java.Before public void start() { fail(); } }")
    assert set(plain.compile().selected()) == {"feature#small", "feature#label", "feature#large"}


ENGINE = """import org.junit.platform.engine.*;
    import org.junit.platform.engine.support.descriptor.*;
    public class Bare implements TestEngine {
      @Override public String getId() { return "bare"; }
      @Override public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
        EngineDescriptor engine = new EngineDescriptor(id, "bare");
        TestSource source = MethodSource.from("shop.Bare", "check");
        engine.addChild(new AbstractTestDescriptor(id.append("test", "check"), "check", source) {
          @Override public Type getType() { return Type.TEST; }
        });
        return engine;
      }
      @Override public void execute(ExecutionRequest request) {
        EngineExecutionListener listener = request.getEngineExecutionListener();
        TestDescriptor engine = request.getRootTestDescriptor();
        listener.executionStarted(engine);
        for (TestDescriptor test : engine.getChildren()) {
          listener.executionStarted(test);
          listener.executionFinished(test, TestExecutionResult.successful());
        }
        listener.executionFinished(engine, TestExecutionResult.successful());
      }
    }"""


@pytest.mark.slow
def test_an_engine_that_cannot_skip_runs_and_one_line_says_why(plain: PlainProject) -> None:
    plain.add(ENGINE)
    plain.compile().write(
        {"out/META-INF/services/org.junit.platform.engine.TestEngine": "shop.Bare"}
    )
    assert plain.run().notes == ["ran 1 of 1 test"]
    build = plain.run()
    assert build.tests.passed == {"Bare#check"}
    assert build.notes == [
        "ran 1 of 1 test; some tests have a runner or engine that cannot skip them, so they run"
    ]
