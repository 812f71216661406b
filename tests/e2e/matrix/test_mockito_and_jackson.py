"""What Mockito and Jackson make of a class, beyond the code that a test runs."""

from support.plain import PlainProject
from support.trials import Edit, Trial, check_plain_trials


def edit(name: str, old: str, new: str) -> Edit:
    return Edit(f"test/{name}.java", old, new)


def check(plain: PlainProject, *, bugs: list[Trial], harmless: list[Trial]) -> None:
    """Asks about each edit by itself, and then sees that the bugs do break those tests."""
    check_plain_trials(plain, plain.jars.of("junit", *plain.libraries), [*bugs, *harmless])
    for bug in bugs:
        bug.edit.apply(plain)
    assert plain.compile().run().tests.failed == {test for bug in bugs for test in bug.runs}


def test_mockito_intercepts_all_but_private_instance_methods(plain: PlainProject) -> None:
    plain.libraries = ["mockito"]
    plain.add(
        """final class Stock {
          int count() { return 1; }
          int twice() { return 2 * count(); }
          int thrice() { return 3 * count(); }
        }""",
        """class Rates {
          static int base() { return 1; }
          static int reduced(int n) { return n * 7; }
        }""",
        "class Ticket { int number() { return 1; } }",
        "class Drawer { void open() {} }",
        """class Till {
          Drawer drawer;
          static int tax() { return Rates.base(); }
          static int next() { return new Ticket().number(); }
          void pay() { drawer.open(); }
        }""",
        "class Desk { Drawer top, bottom; Drawer first() { return top; } }",
        "class Badge { int id() { return 1; } static int of(Badge badge) { return badge.id(); } }",
        """import static org.mockito.Mockito.*;
        import org.mockito.*;
        class MockTest {
          static class Fixture { @Mock Drawer top; @InjectMocks Desk desk; }
          @Test void spied() {
            Stock stock = spy(new Stock());
            doReturn(4).when(stock).count();
            assertEquals(8, stock.twice());
          }
          @Test void spiedAgain() { assertEquals(3, spy(new Stock()).thrice()); }
          @Test void stubbedStatic() {
            try (MockedStatic<Rates> rates = mockStatic(Rates.class)) {
              rates.when(Rates::base).thenReturn(5);
              assertEquals(5, Till.tax());
            }
          }
          @Test void realStatic() {
            try (MockedStatic<Rates> rates = mockStatic(Rates.class)) {
              rates.when(() -> Rates.reduced(1)).thenCallRealMethod();
              assertEquals(7, Rates.reduced(1));
            }
          }
          @Test void constructed() {
            try (MockedConstruction<Ticket> tickets = mockConstruction(Ticket.class)) {
              assertEquals(0, Till.next());
            }
          }
          @Test void verified() {
            Till till = new Till();
            till.drawer = mock(Drawer.class);
            till.pay();
            verify(till.drawer).open();
          }
          @Test void injected() {
            Fixture fixture = new Fixture();
            MockitoAnnotations.openMocks(fixture);
            assertNotNull(fixture.desk.first());
          }
          @Test void listedFirst() {
            Badge.class.getDeclaredMethods();
            MockSettings subclass = withSettings().mockMaker(MockMakers.SUBCLASS);
            assertEquals(0, Badge.of(mock(Badge.class, subclass)));
          }
        }""",
    )
    plain.record()
    static_helper = "return times(n); } private static int times(int n) { return n * 7;"
    helper = "return times(3); } private int times(int n) { return n * count();"
    renamed = "Drawer upper, bottom; Drawer first() { return upper; }"
    check(
        plain,
        bugs=[
            Trial(edit("Stock", "2 * count()", "2"), {"MockTest#spied"}),
            Trial(edit("Till", "Rates.base()", "1"), {"MockTest#stubbedStatic"}),
            Trial(edit("Rates", "return n * 7;", static_helper), {"MockTest#realStatic"}),
            Trial(edit("Till", "new Ticket().number()", "1"), {"MockTest#constructed"}),
            Trial(edit("Till", "drawer.open();", "drawer.getClass();"), {"MockTest#verified"}),
            Trial(edit("Badge", "badge.id()", "1"), {"MockTest#listedFirst"}),
            Trial(
                edit("Desk", "Drawer top, bottom; Drawer first() { return top; }", renamed),
                {"MockTest#injected"},
            ),
        ],
        harmless=[Trial(edit("Stock", "return 3 * count();", helper))],
    )


JSON_TEST = """import PACKAGE.databind.ObjectMapper;
@org.springframework.test.context.junit.jupiter.SpringJUnitConfig(ObjectMapper.class)
class NAME {
  @org.springframework.beans.factory.annotation.Autowired ObjectMapper json;
  @Test void setter() throws Exception {
    assertEquals(1, json.readValue("{\\"size\\":1}", Box.class).size);
  }
  @Test void getter() throws Exception {
    assertEquals("{\\"size\\":0}", json.writeValueAsString(new Open()));
  }
  @Test void hiddenGetter() throws Exception {
    assertEquals("{\\"size\\":0}", json.writeValueAsString(new Closed()));
  }
  @Test void subtype() throws Exception {
    assertNotNull(json.readValue("{\\"@type\\":\\"cat\\"}", Pet.class));
  }
  @Test void emptyList() throws Exception {
    assertNotNull(json.readValue("{\\"lines\\":[]}", Basket.class));
  }
  @Nested class Again {
    @Test void emptyList() throws Exception { json.readValue("{}", Basket.class); }
    @Test void subtype() throws Exception { json.readValue("{\\"@type\\":\\"cat\\"}", Pet.class); }
  }
}"""


def test_jackson_takes_private_methods_by_name(plain: PlainProject) -> None:
    """The nested tests are answered from the caches of a mapper that only Spring holds."""
    plain.libraries = ["jackson", "spring"]
    annotations = "import com.fasterxml.jackson.annotation.*;\n"
    plain.add(
        "public class Box { public int size; /*more*/ }",
        annotations
        + """@JsonAutoDetect(getterVisibility = JsonAutoDetect.Visibility.ANY)
        public class Open { public int size; /*more*/ }""",
        "public class Closed { public int size; /*more*/ }",
        annotations
        + """@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
        @JsonSubTypes({@JsonSubTypes.Type(Cat.class), @JsonSubTypes.Type(Dog.class)})
        public interface Pet {}""",
        annotations + '@JsonTypeName("cat") public class Cat implements Pet {}',
        annotations + '@JsonTypeName("dog") public abstract class Dog implements Pet {}',
        "public class Basket { public List<Line> lines; }",
        annotations + "public class Line { public int count; /*more*/ }",
        JSON_TEST.replace("PACKAGE", "com.fasterxml.jackson").replace("NAME", "SecondTest"),
        JSON_TEST.replace("PACKAGE", "tools.jackson").replace("NAME", "ThirdTest"),
    )
    plain.record()

    def tests(*methods: str) -> set[str]:
        return {name + method for name in ("SecondTest", "ThirdTest") for method in methods}

    clash = '@JsonProperty("n") public int a; @JsonProperty("n") public int b;'
    check(
        plain,
        bugs=[
            Trial(edit("Box", "/*more*/", "private void setSize(int n) {}"), tests("#setter")),
            Trial(edit("Open", "/*more*/", "private int getTax() { return 1; }"), tests("#getter")),
            Trial(edit("Dog", '"dog"', '"cat"'), tests("#subtype", "$Again#subtype")),
            Trial(edit("Line", "/*more*/", clash), tests("#emptyList", "$Again#emptyList")),
        ],
        harmless=[
            Trial(edit("Closed", "/*more*/", "private int getTax() { return 1; }")),
            Trial(edit("Open", "/*more*/", "private int tax() { return 1; }")),
        ],
    )
