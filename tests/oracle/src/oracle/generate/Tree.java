package oracle.generate;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A typed syntax tree that holds both versions: a rule, and a tree for each of its holes. */
record Tree(Rule rule, int number, List<Variable> counters, Map<Hole, Tree> children) {
  private static final Pattern NOT_WORD = Pattern.compile("\\W+");

  /** Returns the code of one version, and adds the members that it needs to `members`. */
  String print(boolean isNew, Set<String> members) {
    StringBuilder text = new StringBuilder();
    String code = null;
    boolean declares = false;
    for (Object part : (isNew ? rule.after() : rule.before()).parts()) {
      if (part == Template.Mark.MEMBERS) {
        code = text.toString();
        text.setLength(0);
      } else {
        declares |= part == Template.Mark.UNIQUE;
        text.append(print(part, isNew, members));
      }
    }
    if (code == null) {
      return enclose(text.toString(), declares);
    }
    members.add(text.toString());
    return enclose(code.strip(), declares);
  }

  private Object print(Object part, boolean isNew, Set<String> members) {
    if (part instanceof Hole hole) {
      return children.get(hole).print(isNew, members);
    } else if (part == Template.Mark.UNIQUE) {
      return number;
    } else if (part == Template.Mark.PARAMETERS) {
      return Variable.declare(usedBy(children.values()));
    }
    return part == Template.Mark.ARGUMENTS ? Variable.pass(usedBy(children.values())) : part;
  }

  private String enclose(String code, boolean declares) {
    if (Hole.isExpression(rule.sort()) && !code.chars().allMatch(Character::isLetterOrDigit)) {
      return "(" + code + ")";
    }
    return declares && rule.sort().equals(Hole.BLOCK) ? "{ " + code + " }" : code;
  }

  /** The variables in scope that some trees mention, in either version. */
  List<Variable> usedBy(Collection<Tree> trees) {
    Set<String> words = new HashSet<>();
    for (Tree tree : trees) {
      Collections.addAll(words, NOT_WORD.split(tree.print(false, new HashSet<>())));
      Collections.addAll(words, NOT_WORD.split(tree.print(true, new HashSet<>())));
    }
    words.add("x"); // So that the list is never empty, and a comma may come before it.
    List<Variable> used = new ArrayList<>();
    Stream.of(Variable.PARAMETERS, Variable.LOCALS, counters).forEach(used::addAll);
    used.removeIf(variable -> !words.contains(variable.name()));
    return used;
  }
}
