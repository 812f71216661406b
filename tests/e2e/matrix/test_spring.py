"""Spring's test contexts, without Boot: what one test leaves in them, and what Spring can see."""

import re
import subprocess
from pathlib import Path

from support.plain import PlainProject
from support.trials import Edit, Trial, check_plain_trials

SPRING = """\
import org.springframework.aop.support.*;
import org.springframework.beans.factory.*;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.cache.annotation.*;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.*;
import org.springframework.stereotype.Component;
import org.springframework.test.context.*;
import org.springframework.test.context.junit.jupiter.*;
"""


def add(plain: PlainProject, *sources: str) -> None:
    plain.add(*(SPRING + source for source in sources))


def edit(name: str, old: str, new: str) -> Edit:
    return Edit(f"test/{name}.java", old, new)


def check(plain: PlainProject, *trials: Trial) -> None:
    check_plain_trials(plain, plain.jars.of("junit", *plain.libraries), trials)


SHARED_BEANS = [
    """@Configuration @EnableCaching @Import({Memo.class, Prices.class, Till.class, Spied.class})
    class App {
      @Bean org.springframework.cache.CacheManager caches() {
        return new org.springframework.cache.concurrent.ConcurrentMapCacheManager();
      }
      @Bean @Lazy String currency() { return "EUR"; }
      @Bean FactoryBean<Long> limit() { return new Limit(); }
      @Bean FactoryBean<Product> product() { return new Maker(); }
      @Bean Map<String, Integer> stock() { return new HashMap<>(); }
      @Bean Supplier supplier() { return () -> 1; }
      @Bean org.springframework.cache.Cache quotes() {
        return new org.springframework.cache.concurrent.ConcurrentMapCache("quotes");
      }
      private final Rates rates = new Rates();
      @Bean Web web() { return new Web(rates); }
      @Bean Batch batch() { return new Batch(rates); }
      @Bean Registry registry() { return new Registry(); }
    }""",
    """class Limit implements FactoryBean<Long> {
      public Long getObject() { return 100L; }
      public Class<?> getObjectType() { return Long.class; }
    }""",
    """class Maker implements FactoryBean<Product> {
      public Product getObject() { return new Product(); }
      public Class<?> getObjectType() { return Product.class; }
    }""",
    "class Product { int size; int size() { if (size == 0) size = 41; return size; } }",
    """class Spied {
      private int size;
      int size() { if (size == 0) size = 42; return size; }
      @CacheEvict("sizes") public void proxied() {}
    }""",
    "class Rates { int rate; int get() { if (rate == 0) rate = 43; return rate; } }",
    *(
        f"""class {name} {{
          final Rates rates;
          {name}(Rates rates) {{ this.rates = rates; }}
          int rate() {{ return rates.get(); }}
        }}"""
        for name in ("Web", "Batch")
    ),
    """class Registry extends HashMap<String, Integer> {
      int code() { if (!containsKey("tea")) put("tea", 44); return get("tea"); }
    }""",
    "interface Supplier { int days(); }",
    """class Memo {
      @Autowired @org.springframework.beans.factory.annotation.Qualifier("stock")
      Map<String, Integer> stock;
      private int rate;
      private final Map<String, Integer> taxes = new HashMap<>();
      int rate() { if (rate == 0) rate = loadRate(); return rate; }
      int loadRate() { return 11; }
      int tax() { return taxes.computeIfAbsent("DE", key -> 12); }
      int stock() { if (stock.isEmpty()) stock.put("tea", 13); return stock.get("tea"); }
      int idle() { return 14; }
      @Autowired org.springframework.cache.Cache quotes;
      int quote() { return quotes.get("tea") == null ? keep() : quotes.get("tea", Integer.class); }
      private int keep() { int quote = 15; quotes.put("tea", quote); return quote; }
    }""",
    """class Prices {
      private int fee;
      @Cacheable("prices") public int price(String item) { return 21; }
      @CachePut("offers") public int announce(String item) { return 22; }
      @Cacheable("offers") public int offer(String item) { return announce(item); }
      @Cacheable("fees") public int cachedFee() { return fee(); }
      public int fee() { if (fee == 0) fee = 23; return fee; }
      public int plain(int count) { return count * 24; } /*more*/
    }""",
    """class Till {
      @Autowired ApplicationContext context;
      @Autowired Prices prices;
      @Autowired Supplier supplier;
      int open() { return context.getId().length() + supplier.days() + prices.plain(1); }
      int close() { return context.getId().length() + supplier.days() + prices.plain(1) + 31; }
    }""",
]
# Each is asked in FirstTest, which checks nothing, and again in SecondTest.
QUESTIONS = {
    "lazy": ('context.getBean("currency")', '"EUR"'),
    "factory": ('context.getBean("limit")', "100L"),
    "field": ("memo.rate()", "11"),
    "map": ("memo.tax()", "12"),
    "mapBean": ("memo.stock()", "13"),
    "libraryBean": ("memo.quote()", "15"),
    "mapSubclass": ("context.getBean(Registry.class).code()", "44"),
    "product": ("context.getBean(Product.class).size()", "41"),
    "spy": ("spied.size()", "42"),
    "cached": ('prices.price("tea")', "21"),
}
SHARED_TEST = """@SpringJUnitConfig(App.class) class {name} {{
  @Autowired ApplicationContext context;
  @Autowired Memo memo;
  @Autowired Prices prices;
  @Autowired Till till;
  @org.springframework.test.context.bean.override.mockito.MockitoBean Supplier supplier;
  @org.springframework.test.context.bean.override.mockito.MockitoSpyBean Spied spied;
  {tests} /*more*/
}}"""


def both(test: str) -> set[str]:
    return {f"FirstTest#{test}", f"SecondTest#{test}"}


def test_what_an_earlier_test_left_in_a_context(plain: PlainProject) -> None:
    plain.libraries = ["spring", "mockito"]
    first = [f"@Test void {name}() {{ {call}; }}" for name, (call, _) in QUESTIONS.items()]
    first += [
        '@Test void put() { prices.announce("tea"); }',
        "@Test void helper() { context.getBean(Web.class).rate(); }",
        "@Test void withinCached() { prices.cachedFee(); }",
        "@Test void wired() { till.close(); }",
    ]
    second = [
        f"@Test void {name}() {{ assertEquals({value}, {call}); }}"
        for name, (call, value) in QUESTIONS.items()
    ]
    second += [
        '@Test void put() { assertEquals(22, prices.offer("tea")); }',
        "@Test void helper() { assertEquals(43, context.getBean(Batch.class).rate()); }",
        "@Test void withinCached() { assertEquals(23, prices.fee()); }",
        "@Test void wired() { till.open(); }",
    ]
    add(
        plain,
        *SHARED_BEANS,
        SHARED_TEST.format(name="FirstTest", tests="\n".join(first)),
        SHARED_TEST.format(name="SecondTest", tests="\n".join(second)),
        "class UnitTest { @Test void field() { Memo own = new Memo(); own.idle(); } }",
    )
    shared = plain.record().tests.ran - {"UnitTest#field"}
    assert not plain.selected()
    bugs = [
        Trial(edit("App", '"EUR"', '"USD"'), both("lazy"), shared),
        Trial(edit("Limit", "100L", "101L"), both("factory"), shared),
        Trial(edit("Memo", "return 11", "return 1"), both("field")),
        Trial(edit("Memo", "-> 12", "-> 1"), both("map")),
        Trial(edit("Memo", ", 13", ", 1"), both("mapBean")),
        Trial(edit("Memo", "= 15", "= 1"), both("libraryBean")),
        Trial(edit("Rates", "= 43", "= 1"), both("helper"), shared),
        Trial(edit("Registry", ", 44", ", 1"), both("mapSubclass")),
        Trial(edit("Product", "= 41", "= 1"), both("product")),
        Trial(edit("Spied", "= 42", "= 1"), both("spy")),
        Trial(edit("Prices", "return 21", "return 1"), both("cached")),
        Trial(edit("Prices", "return 22", "return 1"), both("put")),
        Trial(edit("Prices", "fee = 23", "fee = 1"), both("withinCached")),
    ]
    extracted = "return times(count); } private int times(int n) { return n * 24;"
    check(
        plain,
        *bugs,
        Trial(edit("Till", "+ 31", "+ 1"), {"FirstTest#wired"}),
        Trial(edit("Memo", "return 14", "return 1"), {"UnitTest#field"}),
        Trial(edit("Prices", "return count * 24;", extracted)),
        Trial(edit("Prices", "public int plain", "public final int plain"), shared),
        Trial(edit("FirstTest", "/*more*/", "@Test void added() {}"), may_run={"FirstTest#added"}),
    )
    for bug in bugs:
        bug.edit.apply(plain)
    failing = {test for test in shared if test.startswith("Second")} - {"SecondTest#wired"}
    assert plain.compile().run().tests.failed == failing


def test_a_parent_context_and_one_that_is_dirtied(plain: PlainProject) -> None:
    plain.libraries = ["spring"]
    test = """@org.junit.jupiter.api.extension.ExtendWith(SpringExtension.class)
    @ContextHierarchy({@ContextConfiguration(classes = Memo.class),
                       @ContextConfiguration(classes = Child.class)})
    DIRT class NAME {
      @Autowired Memo memo;
      @Autowired String currency;
      @Test void CALL() { memo.CALL(); }
    }"""
    dirt = "@org.springframework.test.annotation.DirtiesContext"
    calls = {"A": "idle", "B": "rate", "C": "rate", "D": "idle"}
    plain.add(
        """class Memo {
          private int rate;
          Memo() { System.out.println("made"); }
          int rate() { if (rate == 0) rate = 11; return rate; }
          void idle() {}
        }"""
    )
    for name, call in calls.items():
        text = test.replace("NAME", f"{name}Test").replace("CALL", call)
        add(plain, text.replace("DIRT", dirt if name == "C" else ""))
    add(plain, '@Configuration class Child { @Bean String currency() { return "EUR"; } }')
    build = plain.record()
    assert re.findall(r"made|DTest#", build.stdout) == ["made", "made", "DTest#"]
    check(
        plain,
        Trial(edit("Memo", "rate = 11", "rate = 1"), {"BTest#rate", "CTest#rate"}),
        Trial(edit("Memo", '"made"', '"new"'), build.tests.ran),
        Trial(edit("Child", '"EUR"', '"USD"'), build.tests.ran),
    )


POINTCUTS = {
    "Named": 'new NameMatchMethodPointcut().addMethodName("audit")',
    "Matched": 'new JdkRegexpMethodPointcut() {{ setPattern(".*audit"); }}',
    "Own": """new StaticMethodMatcherPointcut() {
        public boolean matches(java.lang.reflect.Method method, Class<?> type) {
          return method.getName().equals("audit");
        }
      }""",
}
ADVISED_TEST = """@SpringJUnitConfig class NAMETest {
  @Configuration(proxyBeanMethods = false) @Import({NAME.class,
      org.springframework.aop.framework.autoproxy.DefaultAdvisorAutoProxyCreator.class})
  static class App {
    @Bean static DefaultPointcutAdvisor advisor() {
      org.aopalliance.intercept.MethodInterceptor advice = call -> call.proceed();
      return new DefaultPointcutAdvisor(POINTCUT, advice);
    }
  }
  @Test void works(@Autowired NAME bean) { assertEquals(1, bean.count); }
}"""


def test_private_methods_that_are_found_by_name(plain: PlainProject) -> None:
    plain.libraries = ["spring"]
    for name, pointcut in POINTCUTS.items():
        add(plain, ADVISED_TEST.replace("NAME", name).replace("POINTCUT", pointcut))
    plain.add(*(f"class {name} {{ int count = 1; /*more*/ }}" for name in [*POINTCUTS, "Listed"]))
    add(
        plain,
        """@SpringJUnitConfig(Listed.class) class ListedTest {
          @Test void works() {
            assertNull(org.springframework.util.ReflectionUtils.findMethod(Listed.class, "audit"));
          }
        }""",
    )
    tests = plain.record().tests.ran
    trials = [
        Trial(edit(name, "/*more*/", "private void audit() {}"), {f"{name}Test#works"})
        for name in [*POINTCUTS, "Listed"]
    ]
    check(plain, *trials)
    for trial in trials:
        trial.edit.apply(plain)
    assert plain.compile().run().tests.failed == tests


def test_a_private_destroy_method(plain: PlainProject) -> None:
    plain.libraries = ["spring"]
    add(
        plain,
        'class App { @Bean(destroyMethod = "stop") Pool pool() { return new Pool(); } }',
        "class Pool { private void stop() {} }",
        "@SpringJUnitConfig(App.class) class PoolTest { @Test void starts() {} }",
    )
    plain.record()
    plain.change("Pool", "private void stop() {}", "")
    assert plain.compile().run().tests.failed == {"PoolTest#starts"}


def test_a_test_that_never_asks_for_its_context(plain: PlainProject) -> None:
    """Its one instance is wired before it begins, and no listener runs around it."""
    plain.libraries = ["spring"]
    add(
        plain,
        "class Memo { int rate; int rate() { if (rate == 0) rate = 11; return rate; } }",
        """@SpringJUnitConfig(Memo.class) @TestInstance(TestInstance.Lifecycle.PER_CLASS)
        @TestExecutionListeners(
            org.springframework.test.context.support.DependencyInjectionTestExecutionListener.class)
        abstract class Base { @Autowired Memo memo; }""",
        "class FirstTest extends Base { @Test void rate() { memo.rate(); } }",
        "class SecondTest extends Base { @Test void rate() { assertEquals(11, memo.rate()); } }",
    )
    plain.record()
    plain.change("Memo", "= 11", "= 1")
    assert plain.compile().run().tests.failed == {"SecondTest#rate"}


AHEAD_OF_TIME = """import org.springframework.aot.generate.*;
    public class Ahead {
      public static void main(String[] arguments) {
        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
        context.register(App.class);
        GeneratedFiles files = new FileSystemGeneratedFiles(
            kind -> Paths.get(kind == GeneratedFiles.Kind.CLASS ? "out" : "unused"));
        new org.springframework.context.aot.ApplicationContextAotGenerator().processAheadOfTime(
            context, new DefaultGenerationContext(new ClassNameGenerator(
                org.springframework.javapoet.ClassName.get("shop", "App")), files));
      }
    }"""


def test_what_each_build_stamps_and_writes_anew(plain: PlainProject) -> None:
    plain.libraries, plain.flags = ["spring"], ["-Dgit.dirty=false"]
    add(
        plain,
        AHEAD_OF_TIME,
        "@Configuration public class App { @Bean Integer rate() { return 11; } /*more*/ }",
        """@SpringJUnitConfig(App.class) class RateTest {
          @Test void rate(@Autowired Integer rate) { assertEquals(11, rate); }
          @Test void lists() { System.getProperties().keySet().forEach(Object::hashCode); }
        }""",
    )

    def build() -> Path:
        subprocess.run([*plain.compile().command()[:-1], "shop.Ahead"], cwd=plain.root, check=True)
        return plain.path("out/shop/App$$SpringCGLIB$$FastClass$$0.class")

    proxy = build()
    assert len(plain.run().tests.passed) == 2
    proxy.write_bytes(proxy.read_bytes().replace(b"<generated>", b"<generates>"))
    plain.flags = ["-Dgit.dirty=true"]
    assert not plain.run().tests.ran
    plain.change(
        "App",
        "/*more*/",
        "@Bean Integer other() { return 1; } @Primary @Bean int best() { return 2; }",
    )
    build()
    assert plain.run().tests.failed == {"RateTest#rate"}
