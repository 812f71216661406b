package oracle.generate;

import java.util.List;

/** Two versions of a class whose entry point is `run`, and the names of what was done to it. */
public record Pair(int number, String before, String after, List<String> edits, String fault) {
  public String className() {
    return "P" + number;
  }

  public boolean isPreserving() {
    return fault == null;
  }

  /** Whether it uses a class that has an initialiser. */
  public boolean needsFreshClasses() {
    return before.contains("Lazy") || after.contains("Lazy");
  }
}
