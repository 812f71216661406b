package winnow.recorder.hook;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import winnow.recorder.jvm.KnownLibraries;

/** Weaves the real classes of each JDK, since a hook whose method was renamed would be silent. */
class HookTableTest {
  private static final String[] MODULES = {
    "/modules/java.base", "/modules/java.desktop", "/modules/java.management"
  };

  @ParameterizedTest
  @ValueSource(strings = {"8", "this", "25"})
  void everyEventHasASite(String version) throws IOException {
    Set<Event> missing = EnumSet.allOf(Event.class);
    HookTable framework = HookTable.ofFramework();
    framework.classes().forEach(name -> missing.removeAll(HookWeaver.eventsOf(framework.of(name))));
    missing.removeAll(HookWeaver.eventsOf(weaveJdk(version, tableFor(version))));
    Set<Event> newerThan8 = EnumSet.of(Event.STACK_WALKED);
    assertEquals(version.equals("8") ? newerThan8 : Collections.emptySet(), missing);
  }

  @Test
  void everyHookHasASiteOnSomeJdk() throws IOException {
    Set<String> unplaced = new TreeSet<>();
    Set<String> placed = new HashSet<>();
    for (String version : new String[] {"8", "this", "25"}) {
      HookTable table = tableFor(version);
      Set<Hook> woven = weaveJdk(version, table);
      for (String name : table.classes()) {
        // One list of methods serves both Hashtable and Properties.
        String owner = name.replace("Hashtable", "Properties");
        for (Hook hook : KnownLibraries.isJdk(name.replace('/', '.')) ? table.of(name) : none()) {
          (woven.contains(hook) ? placed : unplaced)
              .add(owner + "." + hook.method + hook.descriptor);
        }
      }
    }
    unplaced.removeAll(placed);
    assertEquals(Collections.emptySet(), unplaced);
  }

  @Test
  void aClassWithNoSiteForAnEventIsRefused() throws IOException {
    String name = "java/lang/Throwable";
    ClassWriter empty = new ClassWriter(0);
    empty.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
    HookTable table = tableFor("this");
    Exception refusal =
        assertThrows(
            IllegalStateException.class, () -> HookWeaver.weave(table, name, empty.toByteArray()));
    assertTrue(refusal.getMessage().contains("FRAMES_READ"));
  }

  private static Iterable<Hook> none() {
    return Collections.emptyList();
  }

  private static HookTable tableFor(String version) throws IOException {
    return HookTable.ofEverything(new KnownLibraries(), version.equals("8"));
  }

  private static Set<Hook> weaveJdk(String version, HookTable table) throws IOException {
    Set<Hook> placed = new HashSet<>();
    try (FileSystem classes = openJdk(version)) {
      for (String root : version.equals("8") ? new String[] {"/"} : MODULES) {
        for (String name : table.classes()) {
          Path file = classes.getPath(root, name + ".class");
          if (Files.exists(file)) {
            HookWeaver.weave(table, name, Files.readAllBytes(file), placed);
          }
        }
      }
    }
    return placed;
  }

  private static FileSystem openJdk(String version) throws IOException {
    String variable = "WINNOW_TEST_JAVA" + version;
    String home =
        version.equals("this") ? System.getProperty("java.home") : System.getenv(variable);
    assumeTrue(home != null && !home.isEmpty(), "set " + variable + " to the home of that Java");
    if (!version.equals("8")) {
      return FileSystems.newFileSystem(
          URI.create("jrt:/"), Collections.singletonMap("java.home", home));
    }
    Path inJdk = Paths.get(home, "jre/lib/rt.jar");
    Path jar = Files.exists(inJdk) ? inJdk : Paths.get(home, "lib/rt.jar");
    return FileSystems.newFileSystem(jar, (ClassLoader) null);
  }
}
