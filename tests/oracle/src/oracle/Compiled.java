package oracle;

import java.util.Map;
import oracle.generate.Pair;

/** A pair with the class files of both versions, by the JVM's names. */
record Compiled(Pair pair, Map<String, byte[]> before, Map<String, byte[]> after) {
  /** The name of the generated class that is, or holds, a class. */
  static String outermost(String className) {
    int end = className.indexOf('$');
    return end < 0 ? className : className.substring(0, end);
  }
}
