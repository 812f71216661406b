"""TestNG: by itself, under Surefire and through its engine for the JUnit Platform."""

import pytest

from support.cycle import CART, CART_FILE, check_cart_cycle
from support.knobs import knobs, turn
from support.maven import MavenProject, dependency, pom
from support.plain import TESTNG, Framework, PlainProject
from support.project import Build, Project

SMALL_BODY = "{ assertEquals(Cart.total(10, 1), 15); }"
LABEL_BODY = '{ assertEquals(Cart.label(2), "2 items"); }'
PAIR = f"@Test public void small() {SMALL_BODY} @Test public void label() {LABEL_BODY}"
STYLES = [
    f"""public class PlainTest {{
      @BeforeSuite public void suite() {{ System.out.println("set-up of a suite"); }}
      @BeforeTest public void test() {{ System.out.println("set-up of a context"); }}
      @BeforeClass public void start() {{ System.out.println("set-up of a class"); }}
      @BeforeMethod public void each() {{ System.out.println("set-up of a method"); }}
      @AfterClass(alwaysRun = true) public void stop() {{ System.out.println("set-up undone"); }}
      @Test(enabled = false) public void disabled() {{}}
      {PAIR}
    }}""",
    f"""public class TableTest {{
      @DataProvider public Object[][] rows() {{
        System.out.println("set-up of data");
        return new Object[][] {{{{1}}, {{2}}}};
      }}
      @Test(dataProvider = "rows") public void small(int n) {SMALL_BODY}
      @Test(invocationCount = 2, threadPoolSize = 2) public void label() {LABEL_BODY}
    }}""",
    f"""@Test public class BareTest {{
      public void small() {SMALL_BODY}
      public void label() {LABEL_BODY}
    }}""",
    f"""public class FreshTest {{
      private final int constant = 1;
      private List<String> lines;
      @BeforeMethod public void reset() {{ lines = new ArrayList<>(constant); }}
      {PAIR}
    }}""",
    f"""public class MadeTest {{
      private final int number;
      @Factory(dataProvider = "numbers") public MadeTest(int number) {{ this.number = number; }}
      @DataProvider public static Object[][] numbers() {{ return new Object[][] {{{{1}}, {{2}}}}; }}
      {PAIR}
    }}""",
    f"public class StatefulTest {{ private final List<String> lines = new ArrayList<>(); {PAIR} }}",
    f"""public class RankedTest {{
      @Test(priority = 1) public void label() {LABEL_BODY}
      @Test(priority = 2) public void small() {SMALL_BODY}
    }}""",
    f"""public class GroupedTest {{
      @BeforeGroups("paid") public void start() {{ System.out.println("set-up of a group"); }}
      @AfterGroups("paid") public void stop() {{ System.out.println("set-up undone"); }}
      {PAIR.replace("@Test", '@Test(groups = "paid")')}
    }}""",
    f"""public class ChainTest {{
      @Test public void other() {{}}
      @Test(dependsOnGroups = "lo.*") public void label() {LABEL_BODY}
      @Test(dependsOnMethods = "label") public void small() {SMALL_BODY}
    }}""",
    'public class LoginTest { @Test(groups = "login") public void label() {} }',
]
WHOLE = ["Stateful", "Ranked", "Grouped", "Chain"]
PAIRS = ["Plain", "Table", "Bare", "Fresh", "Made", *WHOLE]
SMALL = {f"{name}Test#small" for name in PAIRS}
BROUGHT = {f"{name}Test#label" for name in [*WHOLE, "Login"]}
ALL = SMALL | BROUGHT | {f"{name}Test#label" for name in PAIRS} | {"ChainTest#other"}


def add(project: Project, *sources: str) -> None:
    project.write({CART_FILE: CART, **dict(map(TESTNG.source, sources))})


def checked(build: Build) -> Build:
    """A run of STYLES that skips all tests says why for each, and sets nothing up."""
    if not build.tests.ran:
        assert "set-up" not in build.stdout
        assert set(build.tests.skipped) == ALL
        assert all(why.startswith("winnow: it passed") for why in build.tests.skipped.values())
    return build


def slow(framework: Framework, name: str) -> object:
    return pytest.param(framework, marks=pytest.mark.slow, id=name)


@pytest.mark.parametrize(
    "framework",
    [
        pytest.param(TESTNG, id="7.11"),
        slow(TESTNG.on("testng7.4"), "7.4"),
        slow(TESTNG.on("testng6"), "6.14"),
    ],
)
def test_styles(plain: PlainProject, framework: Framework) -> None:
    plain.framework = framework
    add(plain, *STYLES)
    check_cart_cycle(
        plain, lambda: checked(plain.compile().run()), tests=ALL, failing=SMALL, also_run=BROUGHT
    )
    assert set(plain.selected()) == SMALL | BROUGHT


@pytest.mark.slow
def test_under_surefire(project: MavenProject) -> None:
    project.write({"pom.xml": pom(framework=dependency("org.testng:testng:7.11.0"))})
    add(project, *STYLES)
    check_cart_cycle(
        project,
        lambda: checked(project.run("test", "-DfailIfNoTests")),
        tests=ALL,
        failing=SMALL,
        also_run=BROUGHT,
    )


@pytest.mark.slow
def test_in_parallel(plain: PlainProject) -> None:
    plain.framework = TESTNG
    add(plain, *STYLES)
    parallel = ["-parallel", "methods", "-threadcount", "4"]
    assert plain.compile().run(*parallel).tests.passed == ALL
    assert not checked(plain.run(*parallel)).tests.ran
    plain.edit(CART_FILE, "0 : 5", "0 : 6")
    assert plain.compile().run(*parallel).tests.failed == SMALL


@pytest.mark.slow
def test_through_its_engine(plain: PlainProject) -> None:
    """The engine finds tests by a dry run, in which all pass. It reports a skip as an abort."""
    plain.framework = TESTNG.through_platform("testng-engine")
    add(plain, STYLES[0])
    assert plain.compile().run().notes == ["ran 2 of 2 tests"]
    build = plain.run()
    assert (build.status, "set-up" in build.stdout) == (0, False)
    plain.edit(CART_FILE, "0 : 5", "0 : 6")
    build = plain.compile().run()
    assert build.tests.failed == {"PlainTest#small"}
    assert "PlainTest#label ABORTED" in build.stdout


SUITE = """<!DOCTYPE suite SYSTEM "https://testng.org/testng-1.0.dtd">
    <suite name="all">
      <test name="one">
        <parameter name="price" value="10"/>
        <classes><class name="shop.PriceTest"/></classes>
      </test>
      <test name="two">
        <parameter name="price" value="20"/>
        <packages><package name="shop"/></packages>
      </test>
    </suite>"""


@pytest.mark.slow
def test_its_own_command_line(plain: PlainProject) -> None:
    """With a suite's file and the reports, and an exit status that would tell of skips."""
    plain.framework = TESTNG
    add(
        plain,
        """public class PriceTest {
          @Test @Parameters("price") public void small(int price) {
            assertEquals(Cart.total(price, 1), price + 5);
          }
        }""",
    )
    plain.write({"testng.xml": SUITE})
    assert plain.compile().run("testng.xml").tests.passed == {"PriceTest#small"}
    build = plain.run("testng.xml")
    assert (build.status, build.tests.ran) == (0, set())
    plain.edit("testng.xml", '"20"', '"60"')
    assert plain.selected()
    assert plain.run("testng.xml").tests.failed == {"PriceTest#small"}


HIDDEN = {
    "field": """public class FieldTest {
      final int value = Knobs.field();
      @Test public void one() { assertEquals(value, 1); }
    }""",
    "afterClass": """public class AfterClassTest { @Test public void one() {}
      @AfterClass public void stop() { assertEquals(Knobs.afterClass(), 1); }
    }""",
    "afterMethod": """public class AfterMethodTest { @Test public void one() {}
      @AfterMethod public void stop() { assertEquals(Knobs.afterMethod(), 1); }
    }""",
    "data": """public class DataTest {
      @DataProvider(parallel = true) Object[][] rows() { return new Object[][] {{Knobs.data()}}; }
      @Test(dataProvider = "rows") public void one(int value) { assertEquals(value, 1); }
    }""",
    "lazy": """public class LazyTest {
      int kept;
      @BeforeMethod public void start() { if (kept == 0) { kept = Knobs.lazy(); } }
      @Test public void one() { assertEquals(kept, 1); }
      @Test public void two() { assertEquals(kept, 1); }
    }""",
    "helped": """public class HelpedTest {
      int kept;
      int value() { return kept == 0 ? Knobs.helped() : kept; }
      @BeforeMethod public void start() { kept = value(); }
      @Test public void one() { assertEquals(kept, 1); }
      @Test public void two() { assertEquals(kept, 1); }
    }""",
    "handed": """public class HandedTest {
      @Test public void one(ITestContext context) { context.setAttribute("n", Knobs.handed()); }
      @Test(dependsOnMethods = "one") public void two(ITestContext context) {
        assertEquals(context.getAttribute("n"), 1);
      }
    }""",
    "nested": """public class NestingTest {
      @Test public void one() {
        TestNG inner = new TestNG(false);
        inner.setTestClasses(new Class<?>[] {SteadyTest.class});
        inner.run();
        assertEquals(Steady.runs > 0 ? Knobs.nested() : 0, 1);
      }
    }""",
}
STEADY = [
    "public class Steady { static int runs; }",
    "public class SteadyTest { @Test public void one() { Steady.runs++; } }",
    "public class OtherTest { @Test public void one() {} }",
]
REACHED = {
    *(f"{name}Test#one" for name in "Field AfterClass AfterMethod Data Nesting".split()),
    *(f"{name}Test#{test}" for name in ("Lazy", "Helped", "Handed") for test in ("one", "two")),
}


def test_what_runs_outside_a_method_counts(plain: PlainProject) -> None:
    plain.framework = TESTNG
    plain.add(knobs(" ".join(HIDDEN)), *HIDDEN.values(), *STEADY)
    plain.record()
    assert not plain.selected()
    turn(plain, " ".join(HIDDEN))
    assert set(plain.selected()) - {"SteadyTest#one"} == REACHED
    assert "OtherTest#one" in plain.run().tests.skipped
    # Tear-down that fails leaves its tests passed, and must not be forgotten for that.
    assert set(plain.selected()) == REACHED


@pytest.mark.slow
def test_what_one_class_brings_for_all_tests(plain: PlainProject) -> None:
    plain.framework = TESTNG
    plain.add("public class OldTest { @Test public void one() {} }")
    plain.record()
    plain.add(
        "@Test public class NewTest { public void one() {} public int helper() { return 1; } }"
    )
    assert set(plain.compile().selected()) == {"NewTest#one"}

    plain.change("NewTest", "public int", "@AfterSuite public void stop() { fail(); } public int")
    assert "OldTest#one" in plain.compile().selected()
    for _ in range(2):
        build = plain.run()
        assert (build.status != 0, build.tests.skipped) == (True, {})

    plain.add("public class NewTest { @Test public void one() {} }")
    plain.record()
    plain.add(
        "@Listeners(Strict.class) public class NewTest { @Test public void one() {} }",
        """public class Strict implements IHookable {
          @Override public void run(IHookCallBack test, ITestResult result) { fail(); }
        }""",
    )
    assert "OldTest#one" in plain.compile().selected()
    assert "OldTest#one" in plain.run().tests.failed


@pytest.mark.slow
def test_a_retry_a_skip_and_a_dry_run_justify_no_skip(plain: PlainProject) -> None:
    plain.framework = TESTNG
    plain.add(
        """public class Again implements IRetryAnalyzer {
          @Override public boolean retry(ITestResult result) { return true; }
        }""",
        """public class ShakyTest {
          static int attempts;
          @Test(retryAnalyzer = Again.class) public void second() { assertEquals(++attempts, 2); }
          @Test public void declines() { throw new SkipException("not today"); }
          @Test public void steady() {}
        }""",
    )
    plain.flags = ["-Dtestng.mode.dryrun=true"]
    plain.compile().run()
    assert plain.winnow.json("status")["records"] == 0
    plain.flags = []
    plain.run()
    assert set(plain.selected()) == {"ShakyTest#second", "ShakyTest#declines"}
    assert plain.run().status == 2, "a skip of the test's own still shows in the exit status"


def test_what_a_suite_keeps_for_later_classes(plain: PlainProject) -> None:
    """Guice's injector, and an attribute."""
    plain.framework, plain.libraries = TESTNG, ["guice"]
    wired = """@org.testng.annotations.Guice(modules = Wiring.class) public class NAMEWiredTest {
      private final int limit;
      @com.google.inject.Inject public NAMEWiredTest(Integer limit) { this.limit = limit; }
      @Test public void limit() { assertEquals(limit, 11); }
    }"""
    user = """public class NAMETest {
      @Test public void token(ITestContext test) { assertEquals(Login.of(test.getSuite()), 12); }
    }"""
    add(
        plain,
        """public class Wiring extends com.google.inject.AbstractModule {
          @Override protected void configure() { bind(Integer.class).toInstance(11); }
        }""",
        """public class Login {
          static Object of(org.testng.ISuite suite) {
            if (suite.getAttribute("token") == null) suite.setAttribute("token", 12);
            return suite.getAttribute("token");
          }
        }""",
        *(each.replace("NAME", name) for each in (wired, user) for name in ("First", "Second")),
    )
    plain.record()
    plain.change("Login", "12", "1")
    assert set(plain.compile().selected()) == {"FirstTest#token", "SecondTest#token"}
    plain.change("Wiring", "11", "1")
    assert len(plain.compile().run().tests.failed) == 4
