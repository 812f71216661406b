package oracle.generate;

/** Puts each statement on a line of its own. No literal may hold a bracket or a semicolon. */
final class Layout {
  private Layout() {}

  static String of(String code) {
    StringBuilder out = new StringBuilder();
    int braces = 0;
    int parentheses = 0;
    boolean atStart = true;
    for (char letter : code.toCharArray()) {
      if (atStart && letter == ' ') {
        continue;
      }
      braces -= letter == '}' ? 1 : 0;
      if (atStart) {
        out.append("  ".repeat(braces));
      }
      out.append(letter);
      braces += letter == '{' ? 1 : 0;
      parentheses += (letter == '(' ? 1 : 0) - (letter == ')' ? 1 : 0);
      atStart = parentheses == 0 && (letter == '{' || letter == '}' || letter == ';');
      if (atStart) {
        out.append('\n');
      }
    }
    return out.toString();
  }
}
