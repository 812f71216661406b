"""JUnit 4, and JUnit 3 tests within it: by itself, under Surefire and through Vintage."""

import pytest

from support.cycle import CART, CART_FILE, check_cart_cycle
from support.knobs import knobs, turn
from support.maven import MavenProject, dependency, pom
from support.plain import JUNIT4, Framework, PlainProject
from support.project import Build, Project
from support.winnow import run_command

VINTAGE = JUNIT4.through_platform("vintage")
SKIPPED = "winnow: it passed, and nothing that it depends on has changed"

PAIR = """
  @Test public void small() { assertEquals(15, Cart.total(10, 1)); }
  @Test public void label() { assertEquals("2 items", Cart.label(2)); }
"""
OLD_PAIR = """
  public void testSmall() { assertEquals(15, Cart.total(10, 1)); }
  public void testLabel() { assertEquals("2 items", Cart.label(2)); }
"""
# It makes one instance for all methods, and tells of each only once it has run.
DIRECT_RUNNER = """
    import java.lang.reflect.Method;
    import org.junit.runner.notification.*;
    public class Direct extends Runner {
      private final Class<?> type;
      public Direct(Class<?> type) { this.type = type; }
      @Override public Description getDescription() {
        Description all = Description.createSuiteDescription(type);
        for (Method method : type.getDeclaredMethods()) {
          if (method.isAnnotationPresent(Test.class)) {
            all.addChild(Description.createTestDescription(type, method.getName()));
          }
        }
        return all;
      }
      @Override public void run(RunNotifier notifier) {
        System.out.println("set-up by a runner");
        Object instance = null;
        for (Description test : getDescription().getChildren()) {
          Throwable thrown = null;
          try {
            instance = instance == null ? type.newInstance() : instance;
            type.getMethod(test.getMethodName()).invoke(instance);
          } catch (ReflectiveOperationException e) {
            thrown = e;
          }
          notifier.fireTestStarted(test);
          if (thrown != null) { notifier.fireTestFailure(new Failure(test, thrown)); }
          notifier.fireTestFinished(test);
        }
      }
    }"""
STYLES = [
    f"""public class PlainTest {{
      @BeforeClass public static void start() {{ System.out.println("set-up of a class"); }}
      @Ignore("not yet") @Test public void ignored() {{}}
      {PAIR}
    }}""",
    """@RunWith(Parameterized.class) public class TableTest {
      @Parameterized.Parameters(name = "{0}") public static List<Object[]> rows() {
        return Arrays.asList(new Object[][] {{new Object(), 1}, {"two", 2}});
      }
      private final int count;
      public TableTest(Object title, int count) { this.count = count; }
      @Test public void small() { assertEquals(10 * count + 5, Cart.total(10, count)); }
      @Test public void label() { assertEquals(count + " items", Cart.label(count)); }
    }""",
    f"""@RunWith(org.junit.experimental.runners.Enclosed.class) public class OuterTest {{
      public static class Inner {{ {PAIR} }}
    }}""",
    """import org.junit.experimental.theories.*;
    @RunWith(Theories.class) public class TheoryTest {
      @DataPoints public static int[] counts = {1, 2};
      @Theory public void small(int n) { assertEquals(10 * n + 5, Cart.total(10, n)); }
      @Theory public void label(int n) { assertEquals(n + " items", Cart.label(n)); }
    }""",
    f"public class Member {{ {PAIR} }}",
    """@RunWith(Suite.class) @Suite.SuiteClasses(Member.class) public class SuiteTest {
      @BeforeClass public static void start() { System.out.println("set-up of a suite"); }
    }""",
    f"public class OldTest extends junit.framework.TestCase {{ {OLD_PAIR} }}",
    f"""public class OldSuiteTest extends junit.framework.TestCase {{
      public static junit.framework.Test suite() {{
        return new junit.extensions.TestSetup(new junit.framework.TestSuite(OldSuiteTest.class)) {{
          @Override protected void setUp() {{ System.out.println("set-up by a decorator"); }}
        }};
      }}
      {OLD_PAIR}
    }}""",
    f"@FixMethodOrder(MethodSorters.NAME_ASCENDING) public class OrderedTest {{ {PAIR} }}",
    DIRECT_RUNNER,
    f"@RunWith(Direct.class) public class DirectTest {{ {PAIR} }}",
]
WHOLE = ["OrderedTest", "DirectTest"]
NEW_STYLE = ["PlainTest", "TableTest", "OuterTest$Inner", "TheoryTest", "Member", *WHOLE]
OLD_STYLE = ["OldTest", "OldSuiteTest"]
SMALL = {f"{name}#small" for name in NEW_STYLE} | {f"{name}#testSmall" for name in OLD_STYLE}
LABEL = {f"{name}#label" for name in NEW_STYLE} | {f"{name}#testLabel" for name in OLD_STYLE}


def add(project: Project, *sources: str) -> None:
    project.write({CART_FILE: CART, **dict(map(JUNIT4.source, sources))})


def checked(build: Build, ignored: str = "not yet") -> Build:
    """A run of STYLES that skips all tests says why for each, and sets nothing up."""
    if not build.tests.ran:
        assert "set-up" not in build.stdout
        assert build.tests.skipped.pop("PlainTest#ignored") == ignored
        assert set(build.tests.skipped) == SMALL | LABEL
        assert all(why.startswith("winnow: it passed") for why in build.tests.skipped.values())
    return build


def slow(*values: object, name: str) -> object:
    return pytest.param(*values, marks=pytest.mark.slow, id=name)


@pytest.mark.parametrize(
    ("framework", "way"),
    [
        pytest.param(JUNIT4.on("junit4.12"), ["each"], id="4.12-each"),
        slow(JUNIT4, [], name="4.13-core"),
        slow(JUNIT4.on("junit4.11"), [], name="4.11-core"),
        slow(VINTAGE, [], name="vintage"),
    ],
)
def test_styles(plain: PlainProject, framework: Framework, way: list[str]) -> None:
    plain.framework = framework
    add(plain, *STYLES)
    check_cart_cycle(
        plain,
        lambda: checked(plain.compile().run(*way)),
        tests=SMALL | LABEL,
        failing=SMALL,
        also_run={f"{name}#label" for name in WHOLE},
    )
    assert set(plain.selected()) == SMALL | {f"{name}#label" for name in WHOLE}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("version", "surefire"),
    [("3.5.6", ""), ("2.22.2", "<excludedGroups>shop.Slow</excludedGroups>")],
    ids=["junit4-provider", "junit47-provider"],
)
@pytest.mark.parametrize(
    ("options", "ignored"),
    [(["-Dwinnow.alwaysFork"], "not yet"), ([], "winnow: it is disabled")],
    ids=["in-a-fork", "kept-from-forks"],
)
def test_under_surefire(
    project: MavenProject, version: str, surefire: str, options: list[str], ignored: str
) -> None:
    junit = dependency("junit:junit:4.13.2")
    project.write({"pom.xml": pom(framework=junit, surefire=surefire, surefire_version=version)})
    add(project, *STYLES, "public interface Slow {}")
    if surefire:
        category = "@org.junit.experimental.categories.Category(Slow.class)"
        add(project, f"{category} public class SlowTest {{ {PAIR} }}")
    check_cart_cycle(
        project,
        lambda: checked(project.run("test", "-DfailIfNoTests", *options), ignored),
        tests=SMALL | LABEL,
        failing=SMALL,
        also_run={f"{name}#label" for name in WHOLE},
    )


@pytest.mark.slow
def test_surefire_in_parallel_and_with_reruns(project: MavenProject) -> None:
    surefire = """<parallel>all</parallel><threadCount>4</threadCount>
        <rerunFailingTestsCount>1</rerunFailingTestsCount>"""
    junit = dependency("junit:junit:4.13.2")
    project.write({"pom.xml": pom(framework=junit, surefire=surefire)})
    flaky = """public class FlakyTest {
      static int attempts;
      @Test public void second() { assertEquals(2, ++attempts); }
    }"""
    add(project, f"public class PlainTest {{ {PAIR} }}", flaky)
    for ran in ({"PlainTest#small", "PlainTest#label"}, set()):
        build = project.run()
        assert (build.status, build.tests.ran) == (0, {"FlakyTest#second", *ran})
    project.edit(CART_FILE, "0 : 5", "0 : 6")
    assert project.run().tests.failed == {"PlainTest#small"}


@pytest.mark.slow
def test_in_parallel(plain: PlainProject) -> None:
    plain.framework = JUNIT4
    add(plain, *STYLES)
    assert plain.compile().run("parallel").tests.passed == SMALL | LABEL
    assert not checked(plain.run("parallel")).tests.ran
    plain.edit(CART_FILE, "0 : 5", "0 : 6")
    assert plain.compile().run("parallel").tests.failed == SMALL


ONE = "@Test public void one() { assertEquals(1, value); }"
HIDDEN = {
    "rule": f"""public class RuleTest {{ int value; {ONE}
      @Rule public org.junit.rules.TestRule rule = new org.junit.rules.ExternalResource() {{
        @Override protected void before() {{ value = Knobs.rule(); }}
      }};
    }}""",
    "classRule": """public class ClassRuleTest { @Test public void one() {}
      @ClassRule public static org.junit.rules.TestRule rule = (base, description) -> {
        assertEquals(1, Knobs.classRule());
        return base;
      };
    }""",
    "afterClass": """public class AfterClassTest { @Test public void one() {}
      @AfterClass public static void stop() { assertEquals(1, Knobs.afterClass()); }
    }""",
    "field": f"public class FieldTest {{ int value = Knobs.field(); {ONE} }}",
    "parameters": f"""@RunWith(Parameterized.class) public class ParametersTest {{
      @Parameterized.Parameter public int value; {ONE}
      @Parameterized.Parameters public static Object[] rows() {{
        return new Object[] {{Knobs.parameters()}};
      }}
    }}""",
    "timeout": """public class TimeoutTest {
      @Test(timeout = 200_000) public void one() { assertEquals(1, Knobs.timeout()); }
    }""",
    # JUnit 4.12 does not tell when a member of a suite begins.
    "second": """@RunWith(Suite.class) @Suite.SuiteClasses({Steady.class, MembersTest.Second.class})
    public class MembersTest {
      public static class Second { @Test public void one() {}
        @BeforeClass public static void start() { assertEquals(1, Knobs.second()); }
      }
    }""",
    # The test also runs outside the suite, and last.
    "suite": """@RunWith(Suite.class) @Suite.SuiteClasses(TwiceTest.class) public class AroundTest {
      @BeforeClass public static void start() { assertEquals(1, Knobs.suite()); }
    }""",
    "oldField": """public class OldFieldTest extends junit.framework.TestCase {
      int value = Knobs.oldField();
      public void testOne() { assertEquals(1, value); }
    }""",
    "decorator": """public class DecoratedTest extends junit.framework.TestCase {
      public void testOne() {}
      public static junit.framework.Test suite() {
        junit.framework.TestSuite all = new junit.framework.TestSuite(OldSteady.class);
        all.addTest(new junit.extensions.TestSetup(
            new junit.framework.TestSuite(DecoratedTest.class)) {
          @Override protected void tearDown() { assertEquals(1, Knobs.decorator()); }
        });
        return all;
      }
    }""",
    "adapter": """public class AdaptedTest {
      @BeforeClass public static void start() { assertEquals(1, Knobs.adapter()); }
      @Test public void one() {}
      public static junit.framework.Test suite() {
        return new junit.framework.JUnit4TestAdapter(AdaptedTest.class);
      }
    }""",
    "lazy": """@RunWith(Direct.class) public class LazyTest {
      int kept;
      int value() { return kept == 0 ? kept = Knobs.lazy() : kept; }
      @Test public void one() { assertEquals(1, value()); }
      @Test public void two() { assertEquals(1, value()); }
    }""",
    "nested": """public class NestingTest {
      public static class Sample { int value = Knobs.nested(); @Test public void two() {
        assertEquals(1, value);
      } }
      @Test(timeout = 200_000) public void one() {
        Result result = JUnitCore.runClasses(Sample.class, Steady.class);
        assertEquals(2, result.getRunCount() - result.getFailureCount());
      }
    }""",
}
STEADY = [
    "public class Steady { @Test public void one() {} }",
    "public class OldSteady extends junit.framework.TestCase { public void testOne() {} }",
]
REACHED = {
    *(f"{name}Test#one" for name in "Rule ClassRule AfterClass Field Parameters Timeout".split()),
    *("MembersTest$Second#one", "TwiceTest#one", "OldFieldTest#testOne", "DecoratedTest#testOne"),
    *("AdaptedTest#one", "LazyTest#one", "LazyTest#two", "NestingTest#one"),
}


@pytest.mark.parametrize(
    "framework",
    [
        pytest.param(JUNIT4, id="4.13"),
        slow(JUNIT4.on("junit4.12").through_platform("vintage"), name="vintage-4.12"),
    ],
)
def test_what_runs_outside_a_method_counts(plain: PlainProject, framework: Framework) -> None:
    plain.framework = framework
    plain.add(knobs(" ".join(HIDDEN)), DIRECT_RUNNER, *HIDDEN.values(), *STEADY)
    plain.add("public class TwiceTest { @Test public void one() {} }")
    plain.record()
    unrecorded = {"NestingTest$Sample#two"}
    assert set(plain.selected()) == unrecorded
    turn(plain, " ".join(HIDDEN))
    assert set(plain.selected()) == REACHED | unrecorded
    first = plain.run()
    assert {"Steady#one": SKIPPED, "OldSteady#testOne": SKIPPED}.items() <= (
        first.tests.skipped.items()
    )
    # Tear-down that fails leaves its tests passed, and must not be forgotten for that.
    selected = plain.selected()
    assert {test for test in selected if selected[test]["cause"] == "failed"} == REACHED


def test_what_junit_finds_by_name_or_annotation(plain: PlainProject) -> None:
    plain.framework = JUNIT4
    old = "extends junit.framework.TestCase { public void testOne() {} }"
    new = "{ @Test public void one() {} }"
    plain.add(*(f"public class {name}Test {old}" for name in ("More", "SetUp", "Suite", "Hidden")))
    plain.add(*(f"public class {name}Test {new}" for name in ("New", "Before", "Invalid")))
    plain.add(
        f"public abstract class Base {old}",
        "public class HeirTest extends Base {}",
        f"@Ignore public class IgnoredTest {new}",
        "public class AssumingTest { @Test public void one() { Assume.assumeTrue(false); } }",
    )
    plain.compile().run()
    assert set(plain.selected()) == {"AssumingTest#one"}

    suite = "public static junit.framework.Test suite() { throw new Error(); }"
    for name, member in {
        "More": "public void testTwo() {} void helper() {}",
        "SetUp": "protected void setUp() { fail(); }",
        "Suite": suite,
        "New": "@Test public void two() {} void helper() {}",
        "Before": "@Before public void start() { fail(); }",
        "Invalid": "@Test private void two() {}",
        "Heir": "public void testOne() { fail(); }",
    }.items():
        path = plain.path(f"test/{name}Test.java")
        path.write_text(f"{path.read_text().removesuffix('}')} {member} }}")
    plain.change("HiddenTest", "public void", "void")
    plain.change("IgnoredTest", "@Ignore", "")
    assert set(plain.compile().selected()) == {
        *(f"{name}Test#testOne" for name in ("SetUp", "Suite", "Hidden", "Heir")),
        *(f"{name}Test#one" for name in ("Before", "Ignored", "Assuming")),
        *("MoreTest#testTwo", "NewTest#two", "InvalidTest#two"),
    }
    build = plain.run()
    assert set(build.tests.skipped) == {"MoreTest#testOne", "NewTest#one"}
    assert {"InvalidTest#initializationError", "SuiteTest#initializationError"} < build.tests.failed


@pytest.mark.slow
def test_some_invocations_justify_no_skip(plain: PlainProject) -> None:
    plain.framework = JUNIT4
    add(plain, STYLES[1])
    assert plain.compile().run("shop.TableTest#small[two]").tests.passed == {"TableTest#small"}
    assert plain.selected()["TableTest#small"]["cause"] == "incomplete"


@pytest.mark.slow
def test_runners_of_mockito_and_spring(plain: PlainProject) -> None:
    plain.framework, plain.libraries = JUNIT4, ["mockito", "spring"]
    add(
        plain,
        # If only `small` ran, Mockito would fail the class for a stub that nothing used.
        """import org.mockito.*;
        @RunWith(org.mockito.junit.MockitoJUnitRunner.class) public class MockTest {
          @Mock java.util.function.IntSupplier count;
          @Before public void stub() { Mockito.when(count.getAsInt()).thenReturn(2); }
          @Test public void small() { assertEquals(15, Cart.total(10, 1)); }
          @Test public void label() { assertEquals("2 items", Cart.label(count.getAsInt())); }
        }""",
        f"""import org.springframework.context.annotation.*;
        @RunWith(org.springframework.test.context.junit4.SpringRunner.class)
        @org.springframework.test.context.ContextConfiguration
        public class ContextTest {{
          @Configuration static class Beans {{
            @Bean String name() {{ System.out.println("set-up of a context"); return "shop"; }}
          }}
          {PAIR}
        }}""",
    )

    def run() -> Build:
        build = plain.compile().run()
        assert ("set-up" in build.stdout) == bool(build.tests.ran)
        return build

    check_cart_cycle(
        plain,
        run,
        tests={f"{name}Test#{test}" for name in ("Mock", "Context") for test in ("small", "label")},
        failing={"MockTest#small", "ContextTest#small"},
        also_run={"MockTest#label"},
    )


def test_the_runner_of_junit_3_runs_everything_and_one_line_says_why(plain: PlainProject) -> None:
    plain.framework = Framework(("junit3",), "Launch", ())
    plain.add("public class OldTest extends junit.framework.TestCase { public void testOne() {} }")
    command = [*plain.compile().command()[:-1], "junit.textui.TestRunner", "shop.OldTest"]
    call = [plain.winnow.program, "run", "--", *command]
    done = run_command(call, plain.root, plain.winnow.environment())
    assert (done.returncode, "OK (1 test)" in done.stdout) == (0, True)
    assert done.stderr.splitlines()[1:] == [
        "winnow: JUnit 3's own runner cannot skip a test, so all run; that of JUnit 4 can"
    ]
