package winnow.recorder.jvm;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The table in known-libraries.txt. Class names have dots. */
public final class KnownLibraries {
  private static final String[] JDK_PACKAGES = {"java.", "javax.", "jdk.", "sun.", "com.sun."};

  /** Code that has a habit. */
  public static final class Entry {
    public final Habit habit;
    public final String className;

    /** Null if the entry is for every class that starts with {@link #className}. */
    public final String method;

    Entry(Habit habit, String code) {
      int hash = code.indexOf('#');
      this.habit = habit;
      className = hash < 0 ? code : code.substring(0, hash);
      method = hash < 0 ? null : code.substring(hash + 1);
    }

    boolean covers(String name) {
      if (className.startsWith("*")) {
        return name.contains(className.substring(1));
      }
      return method == null ? name.startsWith(className) : name.equals(className);
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, List<Entry>> byClass = new ConcurrentHashMap<>();

  public KnownLibraries() throws IOException {
    byte[] table = Digests.readAll(getClass().getResourceAsStream("known-libraries.txt"));
    Habit habit = null;
    for (String line : new String(table, StandardCharsets.UTF_8).split("\n")) {
      if (line.isEmpty() || line.startsWith("#") || line.contains(": ")) {
        continue;
      }
      if (line.startsWith(" ")) {
        entries.add(new Entry(habit, line.trim()));
      } else {
        habit = Habit.valueOf(line);
      }
    }
  }

  public static boolean isJdk(String className) {
    for (String prefix : JDK_PACKAGES) {
      if (className.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  public List<Entry> entries() {
    return entries;
  }

  public boolean has(String className, Habit habit) {
    for (Entry entry : entriesFor(className)) {
      if (entry.habit == habit && entry.method == null) {
        return true;
      }
    }
    return false;
  }

  /** Whether the class or one above it has the habit. */
  public boolean inherits(Class<?> type, Habit habit) {
    return type != null && (has(type.getName(), habit) || inherits(type.getSuperclass(), habit));
  }

  @DontInline
  List<Entry> entriesFor(String className) {
    List<Entry> found = byClass.get(className);
    if (found == null) {
      found = new ArrayList<>(0);
      for (Entry entry : entries) {
        if (entry.covers(className)) {
          found.add(entry);
        }
      }
      byClass.put(className, found);
    }
    return found;
  }
}
