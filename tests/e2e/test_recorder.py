"""The recorder in awkward JVMs, and the tests that it must never let be skipped."""

import socketserver
import threading
from collections.abc import Iterator

import pytest

from support.plain import PlainProject
from support.winnow import run_command

PRICES = """
    public class Prices {
      public static int net() { return 10; }
      public static int tax() { return 2; }
      public static int unused() { return 3; }
    }"""
PRICES_TEST = """
    class PricesTest {
      @Test void net() { assertEquals(10, Prices.net()); }
      @Test void tax() { assertEquals(2, Prices.tax()); }
    }"""
BOTH = {"PricesTest#net", "PricesTest#tax"}


class Echo(socketserver.BaseRequestHandler):
    def handle(self) -> None:
        while byte := self.request.recv(1):
            self.request.sendall(byte)


@pytest.fixture
def echo_port() -> Iterator[int]:
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Echo) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


def big_class(branches: int, filler: int) -> str:
    """Its method has 7 bytes of code for each branch, 3 for each filler, and 2 more."""
    body = "if (n < 0) n++;\n" * branches + "n++;\n" * filler
    return (
        f"class Big {{ static int work(int n) {{ {body} return n; }} int idle() {{ return 1; }} }}"
    )


BIG_TEST = "class BigTest { @Test void works() { assertTrue(Big.work(1) > 0); } }"


def test_a_method_too_large_for_its_probes_counts_as_a_whole(plain: PlainProject) -> None:
    plain.add(PRICES, PRICES_TEST, big_class(9000, 0), BIG_TEST)
    plain.record()
    plain.change("Big", "return 1;", "return 2;")
    assert not plain.compile().selected()
    plain.change("Big", "{ if (n < 0) n++;", "{ if (n < 0) n--;")
    assert set(plain.compile().selected()) == {"BigTest#works"}


def test_every_test_depends_on_a_class_with_no_room_for_any_probe(plain: PlainProject) -> None:
    plain.add(PRICES, PRICES_TEST, big_class(0, 21843), BIG_TEST)
    plain.record()
    assert not plain.selected()
    plain.change("Big", "return 1;", "return 2;")
    assert set(plain.compile().selected()) == {*BOTH, "BigTest#works"}


def test_every_test_depends_on_a_class_whose_loader_hides_the_recorder(plain: PlainProject) -> None:
    plain.add(
        PRICES,
        PRICES_TEST,
        """public class Plugin {
          public static int work() { return 1; }
          public static int idle() { return 5; }
        }""",
        """class SandboxTest {
          static class Sandbox extends java.net.URLClassLoader {
            Sandbox() throws Exception {
              super(new java.net.URL[] {new File("out").toURI().toURL()}, null);
            }
            @Override protected Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
              return name.startsWith("java.") ? super.loadClass(name, resolve) : findClass(name);
            }
          }
          @Test void loads() throws Exception {
            assertEquals(1, new Sandbox().loadClass("shop.Plugin").getMethod("work").invoke(null));
          }
        }""",
    )
    plain.record()
    assert not plain.selected()
    plain.change("Plugin", "return 5;", "return 6;")
    assert set(plain.compile().selected()) == {*BOTH, "SandboxTest#loads"}


def test_the_trace_is_dropped_if_classes_change_while_tests_run(plain: PlainProject) -> None:
    plain.add(
        PRICES,
        PRICES_TEST,
        "class Spare {}",
        """class RebuildTest {
          @Test void deletes() throws Exception {
            Files.deleteIfExists(Paths.get("out/shop/Spare.class"));
          }
        }""",
    )
    build = plain.compile().run()
    assert (build.status, len(build.tests.passed)) == (0, 3)
    assert "shop/Spare.class" in build.warning
    assert {each["cause"] for each in plain.compile().selected().values()} == {"new"}
    assert len(plain.selected()) == 3


@pytest.mark.usefixtures("each_java")
def test_a_jvm_that_halts_keeps_the_classes_that_it_finished(plain: PlainProject) -> None:
    plain.add(
        PRICES,
        PRICES_TEST.replace("assertEquals(2,", "assertEquals(3,"),
        """class SuddenTest {
          @Test void passes() {}
          @Nested class Later { @Test void halts() { Runtime.getRuntime().halt(9); } }
        }""",
    )
    build = plain.compile().run()
    assert (build.status, build.tests.passed) == (9, {"PricesTest#net", "SuddenTest#passes"})
    assert build.notes[0].endswith(", 1 failed")
    assert {test: each["cause"] for test, each in plain.selected().items()} == {
        "PricesTest#tax": "failed",
        "SuddenTest#passes": "new",
        "SuddenTest$Later#halts": "new",
    }


@pytest.mark.usefixtures("each_java")
def test_other_processes(plain: PlainProject, echo_port: int) -> None:
    plain.add(
        f"""import java.net.*;
        import java.nio.ByteBuffer;
        import java.nio.channels.SocketChannel;
        class Pool {{
          static final SocketAddress OUTSIDE = new InetSocketAddress("127.0.0.1", {echo_port});
          static Socket socket;
          static SocketChannel channel;
          static void open() throws IOException {{
            socket = new Socket();
            socket.connect(OUTSIDE);
            channel = SocketChannel.open(OUTSIDE);
          }}
        }}""",
        "class ConnectTest { @Test void opens() throws Exception { Pool.open(); } }",
        """import java.net.*;
        class PeersTest {
          @Test void pooledSocket() throws Exception {
            Pool.socket.getOutputStream().write(7);
            assertEquals(7, Pool.socket.getInputStream().read());
          }
          @Test void pooledChannel() throws Exception {
            assertEquals(1, Pool.channel.write(java.nio.ByteBuffer.allocate(1)));
          }
          @Test void ownServer() throws Exception {
            try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort())) {
              client.getOutputStream().write(7);
              assertEquals(7, server.accept().getInputStream().read());
            }
          }
          @Test void child() throws Exception {
            Process child = new ProcessBuilder("printenv", "JAVA_TOOL_OPTIONS").start();
            assertEquals("-Dmine=1", new Scanner(child.getInputStream()).nextLine());
          }
        }""",
    )
    options = {"JAVA_TOOL_OPTIONS": "-Dmine=1"}
    plain.record(options)
    connects = f"it connects to 127.0.0.1:{echo_port}"
    assert {test: each["reason"] for test, each in plain.selected(options).items()} == {
        "ConnectTest#opens": connects,
        "PeersTest#pooledSocket": connects,
        "PeersTest#pooledChannel": connects,
        "PeersTest#child": "it starts the program printenv",
    }
    plain.write({".winnow.yml": f"external: {{addresses: '127.0.0.1:{echo_port}'}}"})
    assert set(plain.selected(options)) == {"PeersTest#child"}
    plain.write({".winnow.yml": "external: {addresses: 127.0.0.1, programs: printenv}"})
    assert not plain.selected(options)


def test_configured_rules(plain: PlainProject) -> None:
    plain.add(
        """class InputsTest {
          @Test void slow() {}
          @Test void log() { assertTrue(new File("logs/today").length() > 0); }
          @Test void deploy() { System.getenv("DEPLOY_ID"); }
          @Test void job() { System.getenv("BUILD_NUMBER"); }
        }"""
    )
    rules = "always-run: '#slow'\ninputs: native/*.so\n"
    plain.write({".winnow.yml": rules, "logs/today": "1", "native/fast.so": "1"})
    plain.record()
    plain.write({"logs/today": "12"})
    later = {"DEPLOY_ID": "2", "BUILD_NUMBER": "2"}
    assert set(plain.selected(later)) == {"InputsTest#slow", "InputsTest#log", "InputsTest#deploy"}

    ignores = "ignore: {files: logs, variables: [DEPLOY_ID, '!BUILD_NUMBER']}"
    plain.write({".winnow.yml": rules + ignores})
    assert plain.run(env=later).tests.ran == {"InputsTest#slow", "InputsTest#job"}

    plain.write({"native/fast.so": "2"})
    selected = plain.selected(later)
    assert len(selected) == 4
    assert "native/fast.so" in selected["InputsTest#log"]["reason"]


def test_aborted_and_partial_runs_justify_no_skip(plain: PlainProject) -> None:
    plain.add(
        """import org.junit.jupiter.params.ParameterizedTest;
        import org.junit.jupiter.params.provider.ValueSource;
        class PartsTest {
          @Test void aborts() { Assumptions.assumeTrue(false); }
          @ParameterizedTest @ValueSource(ints = {1, 2})
          void abortsOnce(int n) { Assumptions.assumeTrue(n == 1); }
          @ParameterizedTest @ValueSource(ints = {1, 2}) void byIndex(int n) {}
          @ParameterizedTest @ValueSource(ints = {1, 2}) void byId(int n) {}
          @ParameterizedTest @ValueSource(ints = {1, 2}) void whole(int n) {}
        }"""
    )
    plain.compile().run(
        "method:shop.PartsTest#aborts",
        "method:shop.PartsTest#abortsOnce(int)",
        "method:shop.PartsTest#whole(int)",
        "iteration:method:shop.PartsTest#byIndex(int)[0]",
        "uid:[engine:junit-jupiter]/[class:shop.PartsTest]/[test-template:byId(int)]"
        "/[test-template-invocation:#1]",
    )
    assert {each["cause"] for each in plain.selected().values()} == {"incomplete"}
    assert set(plain.run().tests.skipped) == {"PartsTest#whole"}
    assert set(plain.selected()) == {"PartsTest#aborts", "PartsTest#abortsOnce"}


def test_ordered_and_shared_instance_classes_run_whole(plain: PlainProject) -> None:
    ordered = "@TestMethodOrder(MethodOrderer.MethodName.class)"
    shared = "@TestInstance(TestInstance.Lifecycle.PER_CLASS)"
    plain.add(
        PRICES,
        PRICES_TEST,
        ordered + PRICES_TEST.replace("PricesTest", "OrderedTest"),
        shared + PRICES_TEST.replace("PricesTest", "SharedTest"),
    )
    plain.record()
    assert not plain.selected()
    plain.change("Prices", "return 2;", 'return Integer.parseInt("2");')
    whole = {f"{name}#{test}" for name in ("OrderedTest", "SharedTest") for test in ("net", "tax")}
    assert plain.compile().run().tests.passed == {*whole, "PricesTest#tax"}

    plain.change("SharedTest", "@Test void net", "@Test void fresh() {} @Test void net")
    assert set(plain.compile().selected()) == {f"SharedTest#{n}" for n in ("fresh", "net", "tax")}


@pytest.mark.usefixtures("each_java")
def test_a_stack_overflow_and_an_interrupt_do_no_harm(plain: PlainProject) -> None:
    plain.add(
        PRICES,
        PRICES_TEST,
        """class DeepTest {
          static int dive(int n) { return dive(n + 1) + 1; }
          static int read(int n) { return System.getProperty("p" + n) == null ? read(n + 1) : 0; }
          static int rescue() {
            try { return rescue(); } catch (StackOverflowError e) { return Prices.tax(); }
          }
          @Test void dives() { assertThrows(StackOverflowError.class, () -> dive(0)); }
          @Test void reads() { assertThrows(StackOverflowError.class, () -> read(0)); }
          @Test void rescues() { assertEquals(10, Prices.net()); assertEquals(2, rescue()); }
        }""",
        """class InterruptedTest {
          @Test void keepsItsFlag() {
            Thread.currentThread().interrupt();
            assertTrue(new File("notes.txt").length() > 0);
            assertTrue(Thread.currentThread().isInterrupted());
          }
          @AfterAll static void leavesItSet() { Thread.currentThread().interrupt(); }
        }""",
    )
    plain.write({"notes.txt": "1"})
    plain.flags = ["-Xss256k"]
    plain.record()
    assert not plain.selected()
    plain.write({"notes.txt": "12"})
    plain.change("Prices", "return 2;", "return 4;")
    affected = {"PricesTest#tax", "DeepTest#rescues", "InterruptedTest#keepsItsFlag"}
    assert set(plain.compile().selected()) == affected


def test_a_jvm_that_runs_no_tests_is_untouched(plain: PlainProject) -> None:
    plain.add(
        """public class Tool {
          public static void main(String[] arguments) throws Exception {
            System.out.println(new TreeSet<>(System.getProperties().keySet()));
            System.out.println(Thread.getAllStackTraces().size() + " " + new File("out").exists());
            System.exit(3);
          }
        }"""
    )
    command = ["java", "-Xlog:redefine+class+load", "-cp", "out", "shop.Tool"]
    alone = run_command(command, plain.compile().root, plain.winnow.environment())
    wrapped = plain.ask("run", "--", *command)
    assert (wrapped.returncode, wrapped.stdout) == (3, alone.stdout)
    announcement, note = wrapped.stderr.splitlines()
    assert announcement.startswith("Picked up JAVA_TOOL_OPTIONS")
    assert "no test JVM was seen" in note
    assert plain.winnow.json("status")["records"] == 0
