package winnow.recorder.jvm;

import java.io.File;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What differs between agents and matters to few tests. Each goes to the daemon as a property. */
public enum Circumstance {
  PROCESSORS("<the number of processors>"),

  /** A path that is cut out of a URL fails once it has such a character. */
  ESCAPED_CHARACTERS("<the set of characters in the checkout's path that a URL escapes>");

  public final String key;

  Circumstance(String key) {
    this.key = key;
  }

  String value(List<String> classPath) {
    if (this == PROCESSORS) {
      return Integer.toString(Runtime.getRuntime().availableProcessors());
    }
    Set<Character> found = new TreeSet<>();
    addEscaped("", found);
    for (String entry : classPath) {
      if (new File(entry).isDirectory()) {
        addEscaped(entry, found);
      }
    }
    return found.toString();
  }

  private static void addEscaped(String folder, Set<Character> found) {
    for (char each : new File(folder).getAbsolutePath().toCharArray()) {
      if (each > 'z' || !Character.isLetterOrDigit(each) && "/._-".indexOf(each) < 0) {
        found.add(each);
      }
    }
  }
}
