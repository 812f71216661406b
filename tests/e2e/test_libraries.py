"""The entries of the recorder's known-libraries.txt, against the real libraries."""

import re
from pathlib import Path
from zipfile import ZipFile

from support.maven import MavenProject, pom
from support.plain import PlainProject

TESTS = Path(__file__).resolve().parents[1]
TABLE = TESTS.parent / "client/jvm/src/main/resources/winnow/recorder/jvm/known-libraries.txt"


def test_every_entry_has_a_reason_and_a_test_that_exists() -> None:
    named = set()
    for entry in re.findall(r"^[A-Z_]+\n(?:  .*\n)+", TABLE.read_text(), re.M):
        assert "\n  reason: " in entry
        (test,) = re.findall(r"^  test: (.*)$", entry, re.M)
        file, _, function = test.partition("::")
        if file == Path(__file__).name:
            named.add(function)
        elif function:
            assert f"\ndef {function}(" in (TESTS / "e2e" / file).read_text(), test
        else:
            assert (TESTS / "scenarios" / file).is_file(), file
    this = test_every_entry_has_a_reason_and_a_test_that_exists.__name__
    assert named == {name for name in globals() if name.startswith("test_")} - {this}


JACOCO = """
    <plugin>
      <groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId>
      <version>0.8.15</version>
      <configuration><append>false</append></configuration>
      <executions>
        <execution><goals><goal>prepare-agent</goal></goals></execution>
        <execution><id>report</id><phase>test</phase><goals><goal>report</goal></goals></execution>
      </executions>
    </plugin>"""


def test_surefire_and_jacoco_are_no_part_of_a_test(project: MavenProject) -> None:
    """Surefire's fork walks over all properties, and here speaks to Maven over a socket."""
    factory = "org.apache.maven.plugin.surefire.extensions.SurefireForkNodeFactory"
    project.write(
        {
            "pom.xml": pom(plugins=JACOCO, surefire=f'<forkNode implementation="{factory}"/>'),
            "main/shop/Sign.java": """
                package shop;
                class Sign {
                  static int of(int n) {
                    if (n < 0) return -1;
                    return n == 0 ? 0 : 1;
                  }
                  static String name() { return "sign"; }
                }""",
            "test/shop/SignTest.java": """
                package shop;
                import org.junit.jupiter.api.Test;
                class SignTest {
                  @Test void of() { assert Sign.of(5) == 1; }
                  @Test void name() { System.out.println(Sign.name()); }
                }""",
        }
    )
    coverage = project.path("target/site/jacoco/jacoco.csv")
    project.maven()
    without_winnow = coverage.read_text()
    assert not without_winnow.endswith(",0\n")  # The number of methods covered.
    project.path("target/jacoco.exec").unlink()
    coverage.unlink()
    assert project.run().notes == ["ran 2 of 2 tests"]
    assert coverage.read_text() == without_winnow

    project.edit("main/shop/Sign.java", "? 0 : 1", "? 0 : 2")
    build = project.run("test", "-Dunread=1")
    assert (build.tests.failed, set(build.tests.skipped)) == ({"SignTest#of"}, {"SignTest#name"})


def test_mockito(plain: PlainProject) -> None:
    plain.libraries = ["mockito"]
    plain.add(
        """class Stock {
          int count() { return 1; }
          int twice() { return 2 * count(); }
          int idle() { return 7; }
          /*more*/
        }""",
        """import static org.mockito.Mockito.*;
        class StockTest {
          @Test void mocked() {
            Stock stock = mock(Stock.class);
            when(stock.count()).thenReturn(5);
            assertEquals(5, stock.count());
            verify(stock).count();
          }
          @Test void spied() {
            Stock stock = spy(new Stock());
            doReturn(4).when(stock).count();
            assertEquals(8, stock.twice());
          }
          @Test void subclassed() {
            Stock stock = mock(Stock.class, withSettings().defaultAnswer(CALLS_REAL_METHODS)
                .mockMaker(org.mockito.MockMakers.SUBCLASS));
            doReturn(4).when(stock).count();
            assertEquals(8, stock.twice());
          }
          @Test void real() { assertEquals(2, new Stock().twice()); }
          @Test void unrelated() {}
        }""",
    )
    plain.record()
    assert not plain.selected()
    plain.change("Stock", "/*more*/", "private void helper() {}")
    plain.change("Stock", "return 7;", "return 8;")
    plain.change("StockTest", "@Test void mocked", "\n@Test void mocked")
    assert not plain.compile().selected()

    # Inlining a method preserves behaviour, unless the method is stubbed.
    plain.change("Stock", "2 * count()", "2 * 1")
    build = plain.compile().run()
    assert build.tests.failed == {"StockTest#spied", "StockTest#subclassed"}
    assert "StockTest#unrelated" in build.tests.skipped


def test_jackson(plain: PlainProject) -> None:
    plain.libraries = ["jackson"]
    plain.add(
        """public class Item {
          public int getPrice() { return 3; }
          /*more*/
        }""",
        """class JsonTest {
          static final String JSON = "{\\"price\\":3}";
          @Test void second() throws Exception {
            assertEquals(JSON,
                new com.fasterxml.jackson.databind.ObjectMapper().writeValueAsString(new Item()));
          }
          @Test void third() {
            assertEquals(JSON,
                new tools.jackson.databind.ObjectMapper().writeValueAsString(new Item()));
          }
          @Test void unrelated() {}
        }""",
    )
    plain.record()
    plain.change("Item", "/*more*/", "private int getTax() { return 1; }")
    assert not plain.compile().selected()
    plain.change("Item", "private", "@com.fasterxml.jackson.annotation.JsonProperty private")
    build = plain.compile().run()
    assert build.tests.failed == build.tests.ran == {"JsonTest#second", "JsonTest#third"}


def test_spring(plain: PlainProject) -> None:
    plain.libraries = ["spring"]
    test = """import org.springframework.beans.factory.annotation.Autowired;
        @org.springframework.test.context.junit.jupiter.SpringJUnitConfig(App.class)
        class NAME {
          @Autowired String currency;
          @Test void works() { assertEquals("EUR", currency); }
        }"""
    plain.add(
        """import org.springframework.context.annotation.*;
        @Configuration @ComponentScan class App {
          @Bean String currency() { return "EUR"; }
        }""",
        """@org.springframework.stereotype.Component class Till {
          int idle() { return 1; }
          /*more*/
        }""",
        "/*more*/ class Bystander { Bystander() { throw new IllegalStateException(); } }",
        test.replace("NAME", "FirstTest"),
        test.replace("NAME", "SecondTest"),
        "class UnrelatedTest { @Test void works() {} }",
    )
    both = {"FirstTest#works", "SecondTest#works"}
    plain.record()
    plain.change("Till", "return 1;", "return 2;")
    plain.change("Till", "/*more*/", "private void helper() {}")
    assert not plain.compile().selected()

    plain.change("Bystander", "/*more*/", "@org.springframework.stereotype.Component")
    assert set(plain.compile().selected()) == both
    plain.change("Bystander", "@org.springframework.stereotype.Component", "")
    plain.add("@org.springframework.stereotype.Component class Newcomer {}")
    assert set(plain.compile().selected()) == both
    plain.path("test/Newcomer.java").unlink()

    plain.change("App", '"EUR"', '"USD"')
    build = plain.compile().run()
    assert build.tests.failed == build.tests.ran == both


LOGGERS = {
    "jul": 'java.util.logging.Logger {} = java.util.logging.Logger.getLogger("shop")',
    "slf4j": "org.slf4j.Logger {} = org.slf4j.LoggerFactory.getLogger(Till.class)",
    "commons": "org.apache.commons.logging.Log {} = "
    "org.apache.commons.logging.LogFactory.getLog(Till.class)",
    "log4j2": "org.apache.logging.log4j.Logger {} = "
    "org.apache.logging.log4j.LogManager.getLogger(Till.class)",
    "log4j1": "org.apache.log4j.Logger {} = org.apache.log4j.Logger.getLogger(Till.class)",
}
# Each logs with the line of its caller, as java.util.logging does by default.
LOGGING_FILES = {
    "out/logback.xml": """
        <configuration>
          <appender name="A" class="ch.qos.logback.core.ConsoleAppender">
            <encoder><pattern>at line %L %m%n</pattern></encoder>
          </appender>
          <root level="info"><appender-ref ref="A"/></root>
        </configuration>""",
    "out/log4j2.xml": """
        <Configuration>
          <Appenders>
            <Console name="A"><PatternLayout pattern="at line %L %m%n"/></Console>
          </Appenders>
          <Loggers><Root level="info"><AppenderRef ref="A"/></Root></Loggers>
        </Configuration>""",
    "out/log4j.properties": """
        log4j.rootLogger=info, A
        log4j.appender.A=org.apache.log4j.ConsoleAppender
        log4j.appender.A.layout=org.apache.log4j.PatternLayout
        log4j.appender.A.layout.ConversionPattern=at line %L %m%n""",
}


def test_a_logger_is_no_shared_state(plain: PlainProject) -> None:
    plain.libraries = ["logging"]
    fields = "".join(f"static final {each.format(name)};\n" for name, each in LOGGERS.items())
    logs = "".join(f'{name}.info("used");' for name in LOGGERS)
    plain.add(
        f"""class Till {{
          {fields}
          static int open() {{ {logs} return 1; }}
          static int close() {{ {logs} return 2; }}
        }}""",
        "class FirstTest { @Test void opens() { Till.open(); } }",
        "class SecondTest { @Test void closes() { Till.close(); } }",
    )
    plain.record()
    plain.change("Till", "return 1;", "return 3;")
    assert set(plain.compile().selected()) == {"FirstTest#opens"}


def test_frames_read_for_diagnostics_pin_no_lines(plain: PlainProject) -> None:
    plain.libraries = ["logging", "assertj", "spring"]
    logs = "".join(
        f'@Test void {name}() {{ {each.format("log")}; log.info("{name}"); }}\n'
        for name, each in LOGGERS.items()
    )
    plain.add(
        f"""class FramesTest {{ /*more*/
          {logs}
          @Test void assertj() {{
            assertThrows(AssertionError.class,
                () -> org.assertj.core.api.Assertions.assertThat(1).isZero());
          }}
          @Test void boot() {{ new org.springframework.boot.SpringApplication(); }}
          @Test void reads() {{ new Error().getStackTrace()[0].getLineNumber(); }}
        }}""",
        "class Till {}",
    )
    plain.compile().write(LOGGING_FILES)
    build = plain.run()
    assert build.status == 0
    assert {"slf4j", "log4j1", "log4j2"} <= set(re.findall(r"at line \d+ (\w+)", build.stdout))
    plain.change("FramesTest", "/*more*/", "\n")
    plain.compile().write(LOGGING_FILES)
    assert set(plain.selected()) == {"FramesTest#reads"}


def test_what_the_jdk_reads_once_belongs_to_every_test(plain: PlainProject) -> None:
    test = """class NAME {
          @Test void works() throws Exception {
            javax.net.ssl.TrustManagerFactory.getInstance("PKIX")
                .init((java.security.KeyStore) null);
            new java.net.URL("jar:file:data.zip!/entry").openStream().close();
          }
        }"""
    plain.add(test.replace("NAME", "FirstTest"), test.replace("NAME", "SecondTest"))
    plain.write({"logging": ".level=INFO", "security": "shop=1"})
    empty_store = bytes.fromhex("feedfeed 00000002 00000000") + bytes(20)
    plain.path("trust").write_bytes(empty_store)
    with ZipFile(plain.path("data.zip"), "w") as archive:
        archive.writestr("entry", "")
    plain.flags = [
        "-Djava.util.logging.config.file=logging",
        "-Djava.security.properties=security",
        "-Djavax.net.ssl.trustStore=trust",
    ]
    plain.record()
    assert not plain.selected()
    for name in ("logging", "security", "trust", "data.zip"):
        content = plain.path(name).read_bytes()
        plain.path(name).write_bytes(content[::-1])
        assert set(plain.selected()) == {"FirstTest#works", "SecondTest#works"}, name
        plain.path(name).write_bytes(content)


def test_temporary_files_are_no_inputs(plain: PlainProject) -> None:
    """The files outlive the JVM, and would seem to have appeared since it looked for them."""
    plain.add(
        """class ScratchTest {
          @Test void io() throws Exception {
            new FileInputStream(File.createTempFile("shop", null)).close();
          }
          @Test void nio() throws Exception { Files.size(Files.createTempFile("shop", null)); }
          @Test void seeds() throws Exception {
            java.security.SecureRandom.getInstance("SHA1PRNG").nextInt();
          }
          @Test void folder() throws Exception {
            Files.createTempDirectory("shop").toFile().list();
          }
        }"""
    )
    plain.path("scratch").mkdir()
    plain.flags = ["-Djava.io.tmpdir=scratch"]
    plain.record()
    assert len(list(plain.path("scratch").iterdir())) == 3
    plain.path("scratch/stranger").touch()
    assert not plain.selected()
