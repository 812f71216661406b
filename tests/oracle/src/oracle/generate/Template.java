package oracle.generate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Java with holes. Each part is a String, a {@link Hole} or a {@link Mark}. */
record Template(List<Object> parts, Set<Hole> holes) {
  private static final Pattern SPECIAL =
      Pattern.compile("@@|#(\\w+)|\\$(?:([a-z]+)_)?([a-z]+)(\\d?)");

  enum Mark {
    /** `@@`: what follows is members of the class. */
    MEMBERS,
    /** Follows a `#name`, and makes it unique. */
    UNIQUE,
    /** `$params`: declares the variables that the holes use. */
    PARAMETERS,
    /** `$args`: passes them. */
    ARGUMENTS
  }

  static Template parse(String text) {
    List<Object> parts = new ArrayList<>();
    Set<Hole> holes = new LinkedHashSet<>();
    Matcher matcher = SPECIAL.matcher(text);
    int end = 0;
    while (matcher.find()) {
      parts.add(text.substring(end, matcher.start()));
      end = matcher.end();
      if (matcher.group(1) != null) {
        parts.add(matcher.group(1));
      }
      Object part = special(matcher);
      parts.add(part);
      if (part instanceof Hole hole) {
        holes.add(hole);
      }
    }
    parts.add(text.substring(end));
    return new Template(parts, holes);
  }

  private static Object special(Matcher found) {
    if (found.group(1) != null) {
      return Mark.UNIQUE;
    }
    String restriction = found.group(2) == null ? "" : found.group(2);
    return switch (found.group()) {
      case "@@" -> Mark.MEMBERS;
      case "$params" -> Mark.PARAMETERS;
      case "$args" -> Mark.ARGUMENTS;
      default -> new Hole(restriction, found.group(3), found.group(4));
    };
  }

  int count(Hole hole) {
    return Collections.frequency(parts, hole);
  }

  /** Whether no hole takes a block, nor an expression unless `expressions` allows it. */
  boolean isShallow(boolean expressions) {
    for (Hole hole : holes) {
      if (hole.sort().equals(Hole.BLOCK) || !expressions && Hole.isExpression(hole.sort())) {
        return false;
      }
    }
    return true;
  }
}
