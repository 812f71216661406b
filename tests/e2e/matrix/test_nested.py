"""Tests that start a launcher or a JVM, and JVMs that go on to other tests."""

import shutil

import pytest

from support.cycle import CART, CART_FILE, extract_shipping, overcharge
from support.plain import PlainProject
from support.project import Build

CART_TEST = """
    class CartTest {
      @Test void small() { assertEquals(25, Cart.total(10, 2)); }
      @Test void label() { assertEquals("2 items", Cart.label(2)); }
    }"""


def test_a_launcher_inside_a_test_is_part_of_that_test(plain: PlainProject) -> None:
    plain.write({CART_FILE: CART})
    plain.add(
        CART_TEST,
        """import org.junit.platform.engine.discovery.DiscoverySelectors;
        import org.junit.platform.launcher.core.*;
        import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
        class OuterTest {
          @Test void launches() {
            SummaryGeneratingListener listener = new SummaryGeneratingListener();
            LauncherFactory.create().execute(LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(CartTest.class)).build(), listener);
            assertEquals(2, listener.getSummary().getTestsSucceededCount());
          }
        }""",
    )
    plain.record()
    assert plain.winnow.json("status")["records"] == 3
    plain.change("CartTest", "@Test void label", "@Disabled @Test void label")
    assert "OuterTest#launches" in plain.compile().selected()
    plain.change("CartTest", "@Disabled ", "")
    plain.edit(CART_FILE, "0 : 5", "0 : 6")
    build = plain.compile().run()
    assert build.tests.ran == build.tests.failed == {"OuterTest#launches", "CartTest#small"}


PARENT_TEST = """
    class ParentTest {
      @Test void starts() throws Exception {
        List<String> command = new ArrayList<>();
        command.add(System.getProperty("java.home") + "/bin/java");
        command.addAll(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());
        Collections.addAll(command, "-cp", System.getProperty("java.class.path"));
        Collections.addAll(command, "Launch", "class:shop.CartTest");
        Process child = new ProcessBuilder(command)
            .redirectOutput(new File("child.out")).redirectError(new File("child.err")).start();
        assertEquals(0, child.waitFor());
      }
    }"""


@pytest.mark.slow
def test_a_jvm_inside_a_test_runs_as_it_would_without_winnow(plain: PlainProject) -> None:
    """It is given its parent's flags too, and runs tests that winnow would skip."""
    plain.write({CART_FILE: CART})
    plain.add(CART_TEST, PARENT_TEST)
    mine = "-Dmine='a  b' -Dmore=1"

    def run() -> Build:
        build = plain.compile().run(env={"JAVA_TOOL_OPTIONS": mine})
        assert (
            plain.path("child.err").read_text().startswith(f"Picked up JAVA_TOOL_OPTIONS: {mine}\n")
        )
        assert "SKIPPED" not in plain.path("child.out").read_text()
        return build

    assert run().notes == ["ran 3 of 3 tests"]
    assert plain.winnow.json("status")["records"] == 3
    extract_shipping(plain)
    assert run().tests.ran == {"ParentTest#starts"}
    overcharge(plain)
    assert run().tests.failed == {"ParentTest#starts", "CartTest#small"}


def test_a_child_hears_nothing_even_if_the_recorder_cannot_start(plain: PlainProject) -> None:
    plain.write({CART_FILE: CART})
    plain.add(CART_TEST, PARENT_TEST)
    plain.compile().write({"out/shop/Broken.class": "no class"})
    build = plain.run("class:shop.ParentTest")
    assert (build.status, build.tests.passed) == (0, {"ParentTest#starts"})
    assert "Broken.class" in build.warning
    assert plain.path("child.err").read_text() == ""


def test_the_tests_of_a_later_loader_are_never_skipped(plain: PlainProject) -> None:
    """As when a tool that winnow does not know runs one module after another in its own JVM."""
    plain.write({CART_FILE: CART})
    plain.add(
        CART_TEST,
        "class LaterTest { @Test void unseen() {} }",
        """import java.net.*;
        import org.junit.platform.engine.discovery.DiscoverySelectors;
        import org.junit.platform.launcher.core.*;
        public class Tool {
          static void test(Class<?> type) {
            LauncherFactory.create().execute(LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(type)).build());
          }
          public static void main(String[] arguments) throws Exception {
            test(CartTest.class);
            test(new URLClassLoader(new URL[] {new File("later").toURI().toURL()})
                .loadClass("shop.LaterTest"));
          }
        }""",
    )
    plain.compile().path("later/shop").mkdir(parents=True)
    shutil.move(plain.path("out/shop/LaterTest.class"), plain.path("later/shop"))
    command = [*map(str, plain.command()[:-1]), "shop.Tool"]
    assert "ran 3 of 3 tests" in plain.ask("run", "--", *command).stderr
    assert "ran 1 of 3 tests" in plain.ask("run", "--", *command).stderr
