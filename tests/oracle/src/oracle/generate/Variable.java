package oracle.generate;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A variable of the generated method. Parameters are never assigned. */
record Variable(String type, String name) {
  static final List<Variable> PARAMETERS =
      parse(
          "int x, int y, long w, double d, float f, boolean p, char c, byte b, String s, Object o,"
              + " Node n, Node m, int[] arr");
  static final List<Variable> LOCALS =
      parse("int u, int v, long j, double e, boolean q, String t, Node r");

  private static List<Variable> parse(String declarations) {
    return Stream.of(declarations.split(", "))
        .map(declaration -> declaration.split(" "))
        .map(words -> new Variable(words[0], words[1]))
        .toList();
  }

  static String declare(List<Variable> variables) {
    return variables.stream().map(v -> v.type + " " + v.name).collect(Collectors.joining(", "));
  }

  static String pass(List<Variable> variables) {
    return variables.stream().map(Variable::name).collect(Collectors.joining(", "));
  }

  /** The sort of the expressions that have a Java type. */
  static String sortOf(String type) {
    return type.toLowerCase(Locale.ROOT);
  }
}
