"""winnow around real Maven builds with JUnit 5."""

import os
import re
import signal
from pathlib import Path

from support.maven import MavenProject, dependency, pom
from support.processes import finish, start, wait_until

CART = """
    package shop;

    public class Cart {
      public static int total(int price, int count) {
        int sum = price * count;
        return sum + shipping(sum);
      }

      static int shipping(int sum) {
        return sum >= 50 ? 0 : 5;
      }

      public static String label(int count) {
        return count + " items";
      }
    }
    """
CART_TEST = """
    package shop;

    import static org.junit.jupiter.api.Assertions.assertEquals;

    import org.junit.jupiter.api.*;
    import org.junit.jupiter.params.ParameterizedTest;
    import org.junit.jupiter.params.provider.ValueSource;

    class CartTest {
      @Test void total() { assertEquals(25, Cart.total(10, 2)); }

      @ParameterizedTest @ValueSource(ints = {2, 3})
      void label(int count) { assertEquals(count + " items", Cart.label(count)); }

      @Nested class Large {
        @Test void shipsFree() { assertEquals(50, Cart.total(10, 5)); }
      }
    }
    """
SET_UP_TEST = """
    package shop;

    import org.junit.jupiter.api.*;

    class SetUpTest {
      static { System.out.println("set-up: initialiser"); }
      SetUpTest() { System.out.println("set-up: constructor"); }
      @BeforeAll static void once() { System.out.println("set-up: class"); }
      @BeforeEach void each() { System.out.println("set-up: test"); }
      @Test void nothing() {}
    }
    """
SHOP = {"main/shop/Cart.java": CART, "test/shop/CartTest.java": CART_TEST}
TOTALS = {"CartTest#total", "CartTest$Large#shipsFree"}
ALL = {*TOTALS, "CartTest#label"}
ONLY_TESTS = "surefire:test"  # Compiles nothing, and so is quick and mends no class.


def test_record_skip_refactor_break_and_fix(project: MavenProject) -> None:
    project.write({**SHOP, "test/shop/SetUpTest.java": SET_UP_TEST})
    everything = {*ALL, "SetUpTest#nothing"}
    build = project.run()
    assert (build.status, build.tests.passed, build.notes) == (0, everything, ["ran 4 of 4 tests"])
    assert build.stdout.count("set-up: ") == 4

    project.edit("main/shop/Cart.java", "int sum = price", "int net = price")
    project.edit("main/shop/Cart.java", "sum + shipping(sum)", "net + shipping(net)")
    project.edit("main/shop/Cart.java", ">= 50", ">= FREE_FROM")
    project.edit("main/shop/Cart.java", "Cart {", "Cart { static final int FREE_FROM = 50;")
    stale = project.ask("select")
    assert (stale.returncode, stale.stdout) == (6, "")
    assert "Cart.java" in stale.stderr
    build = project.run()
    assert (build.status, build.tests.ran, set(build.tests.skipped)) == (0, set(), everything)
    assert all(reason.startswith("winnow: it passed") for reason in build.tests.skipped.values())
    assert "set-up: " not in build.stdout
    assert re.fullmatch(r"ran 0 of 4 tests, saved (under )?[\d.]+ m?s", build.notes[0])

    project.edit("main/shop/Cart.java", "? 0 : 5", "? 1 : 6")
    assert project.maven("test-compile").status == 0
    assert project.ask("select").stdout == "shop.CartTest#total\nshop.CartTest$Large#shipsFree\n"
    build = project.run(ONLY_TESTS)
    assert (build.status, build.tests.ran, build.tests.failed) == (1, TOTALS, TOTALS)
    assert build.notes[-1].startswith("ran 2 of 4 tests, 2 failed, saved ")
    why = " ".join(project.ask("why", "CartTest#total").stdout.split())
    assert "change CM shop.Cart.shipping(int) (src/main/java/shop/Cart.java:10)" in why
    assert "shop.CartTest.total() -> shop.Cart.total(int, int) -> shop.Cart.shipping(int)" in why
    assert "will run next time reason it failed the last time it ran" in why
    assert project.ask("why").stdout.startswith("Ran 2 of 4 tests")

    project.edit("main/shop/Cart.java", "? 1 : 6", "? 0 : 5")
    build = project.run()
    assert (build.status, build.tests.passed) == (0, TOTALS)
    assert not project.selected()


def test_clones_reuse_records(project: MavenProject, tmp_path: Path) -> None:
    project.commit("First")
    project.write(SHOP)
    project.commit("Second")
    assert project.run().tests.passed == ALL
    for name, depth in (("deep clone", []), ("shallow", ["--depth=1"])):
        project.git("clone", "--quiet", *depth, project.root.as_uri(), str(tmp_path / name))
        build = MavenProject(tmp_path / name, project.winnow).run()
        assert (build.status, set(build.tests.skipped)) == (0, ALL)


def test_whatever_fails_all_tests_run_with_one_warning(project: MavenProject) -> None:
    def warning_of_run(*arguments: str, **variables: str) -> str:
        build = project.run(ONLY_TESTS, *arguments, env=variables)
        assert (build.status, build.tests.passed) == (0, ALL)
        return build.warning

    project.write({**SHOP, "main/shop/Spare.java": "package shop; class Spare {}"})
    project.run()

    spare = project.path("target/classes/shop/Spare.class")
    whole = spare.read_bytes()
    spare.write_bytes(whole[:40])
    assert "shop/Spare.class" in warning_of_run()
    spare.write_bytes(whole)

    project.write({"broken.jar": "PK"})
    assert "broken.jar" in warning_of_run("-Dmaven.test.additionalClasspath=broken.jar")

    project.write({".winnow.yml": "inputs: data\nalways_run: CartTest\n"})
    assert ".winnow.yml:2: unknown key 'always_run'" in warning_of_run()
    project.path(".winnow.yml").unlink()

    project.winnow.stop()
    missing = str(project.path("no-winnowd"))
    assert missing in warning_of_run(WINNOW_DAEMON=missing)
    assert not project.selected()


# Holds up discovery, which comes after the suite is opened, for as long as there is a file `hold`.
# Then it makes the folder `asked` once the JVM waits for its plan.
GATE = """
    package shop;

    import java.io.File;
    import java.util.Arrays;
    import org.junit.platform.engine.*;

    public class Gate implements org.junit.platform.launcher.PostDiscoveryFilter {
      public FilterResult apply(TestDescriptor test) {
        if (new File("hold").exists() && new File("reached").mkdir()) {
          while (new File("hold").exists()) Thread.yield();
          Thread main = Thread.currentThread();
          new Thread(() -> {
            while (!Arrays.toString(main.getStackTrace()).contains("Daemon.receive"))
              Thread.yield();
            new File("asked").mkdir();
          }).start();
        }
        return FilterResult.included("");
      }
    }
    """


def test_a_daemon_that_dies_while_the_jvm_waits_for_its_plan(project: MavenProject) -> None:
    service = "test/META-INF/services/org.junit.platform.launcher.PostDiscoveryFilter"
    launcher = dependency("org.junit.platform:junit-platform-launcher:1.14.4")
    project.write({**SHOP, "test/shop/Gate.java": GATE, service: "shop.Gate"})
    project.write({"pom.xml": pom(dependencies=launcher)})
    project.run()
    daemon = project.winnow.json("status")["pid"]

    project.write({"hold": ""})
    run = start(project.winnow, "run", "--", "mvn", "--batch-mode", ONLY_TESTS, cwd=project.root)
    try:
        wait_until(project.path("reached").exists)
        os.kill(daemon, signal.SIGSTOP)
        project.path("hold").unlink()
        wait_until(project.path("asked").exists)
    finally:
        project.path("hold").unlink(missing_ok=True)
        os.kill(daemon, signal.SIGKILL)
    done = finish(run)
    assert done.returncode == 0
    assert "Tests run: 4, Failures: 0, Errors: 0, Skipped: 0" in done.stdout
    assert done.stderr.count("winnow: ") == 1
    assert "winnow: warning: lost the daemon" in done.stderr
