package winnow.recorder.link;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The folder through which {@code winnow run} and its JVMs talk; see docs/protocol.md. */
public final class RunFolder {
  private final File folder;
  private final Map<String, String> settings = new HashMap<>();

  public RunFolder(String path) throws IOException {
    folder = new File(path);
    for (String line : Files.readAllLines(new File(folder, "run").toPath())) {
      int equals = line.indexOf('=');
      if (equals > 0) {
        settings.put(line.substring(0, equals), line.substring(equals + 1));
      }
    }
  }

  public String path() {
    return folder.getPath();
  }

  /** Leaves a warning for {@code winnow run} to print, as a JVM's own output is the build's. */
  public void warn(String cause) {
    warn(path(), cause);
  }

  public static void warn(String folder, String cause) {
    append(new File(folder, "warnings"), cause);
  }

  /** Says why tests run where nothing has failed: a whole clause, with what follows from it. */
  public void note(String clause) {
    note(path(), clause);
  }

  public static void note(String folder, String clause) {
    append(new File(folder, "notes"), clause);
  }

  /** Has the JVMs that plan from now on skip nothing. Takes a clause, as for a note. */
  public void demandAll(String clause) {
    append(new File(folder, "all"), clause);
    note(clause);
  }

  /** The clause of the first such demand, or null if there has been none. */
  public String whyAll() throws IOException {
    File file = new File(folder, "all");
    List<String> lines = file.exists() ? Files.readAllLines(file.toPath()) : null;
    return lines == null || lines.isEmpty() ? null : lines.get(0);
  }

  private static void append(File file, String line) {
    try (OutputStream out = new FileOutputStream(file, true)) {
      out.write((line.replace('\n', ' ') + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException expected) {
      // The run is over, and nobody is left to tell.
    }
  }

  String setting(String key) {
    return settings.get(key);
  }

  byte[] runId() {
    String hex = setting("run");
    byte[] id = new byte[hex.length() / 2];
    for (int i = 0; i < id.length; i++) {
      id[i] = (byte) Integer.parseInt(hex.substring(2 * i, 2 * i + 2), 16);
    }
    return id;
  }
}
