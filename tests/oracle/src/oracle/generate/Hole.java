package oracle.generate;

import static oracle.generate.Permission.ASSIGN;
import static oracle.generate.Permission.EFFECTS;
import static oracle.generate.Permission.HEAP;
import static oracle.generate.Permission.JUMP;
import static oracle.generate.Permission.LOCALS;
import static oracle.generate.Permission.RETURN;

import java.util.EnumSet;
import java.util.Set;

/** A place in a template for code of some sort: `$int1`, `$pure_boolean2`. See README.md. */
record Hole(String restriction, String sort, String number) {
  static final String BLOCK = "block";
  static final String RESULT = "result";
  private static final Set<String> EXPRESSIONS =
      Set.of(
          "int", "long", "float", "double", "boolean", "char", "byte", "string", "node", "object",
          "array");

  static boolean isExpression(String sort) {
    return EXPRESSIONS.contains(sort);
  }

  /** Whether the hole lies in a loop of its template, whose counter is `#i`. */
  boolean seesCounter() {
    return restriction.equals("loop") || restriction.equals("counted");
  }

  Set<Permission> permissions(Set<Permission> around) {
    Set<Permission> inside = EnumSet.noneOf(Permission.class);
    inside.addAll(around);
    switch (restriction) {
      case "fixed" -> inside.clear();
      case "pure" -> inside.retainAll(EnumSet.of(LOCALS));
      case "quiet" -> inside.retainAll(EnumSet.of(LOCALS, HEAP));
      case "captured" -> inside.retainAll(EnumSet.of(HEAP, EFFECTS));
      case "closed" -> inside.removeAll(EnumSet.of(ASSIGN, RETURN, JUMP));
      case "straight", "counted" -> inside.remove(JUMP);
      case "loop" -> inside.add(JUMP);
      case "" -> {}
      default -> throw new IllegalArgumentException("unknown restriction '" + restriction + "'");
    }
    return inside;
  }
}
