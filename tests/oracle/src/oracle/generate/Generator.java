package oracle.generate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/** Grows one random program, and plants edits and faults in it as it goes. */
public final class Generator {
  private static final List<String> RESULT_TYPES =
      List.of("int", "int", "int", "boolean", "long", "double", "String", "Node", "void");
  private static final int BLOCK_DEPTH = 2;

  private final Catalogue catalogue;
  private final Random random;
  private final String resultType;
  private final Deque<Rule> unplanted = new ArrayDeque<>();
  private int trees;

  /** The depths are how much further blocks and expressions may nest. */
  private record Scope(
      Set<Permission> permissions,
      List<Variable> counters,
      int blockDepth,
      int expressionDepth,
      boolean takesEdits) {}

  private Generator(Catalogue catalogue, long seed) {
    this.catalogue = catalogue;
    random = new Random(seed);
    resultType = pick(RESULT_TYPES);
  }

  /** The pair depends on nothing but the catalogue, the seed and its number. */
  public static Pair generate(Catalogue catalogue, long seed, int number) {
    long mixed = new SplittableRandom(new SplittableRandom(seed).nextLong() + number).nextLong();
    return new Generator(catalogue, mixed).generate(number);
  }

  private Pair generate(int number) {
    boolean faulty = random.nextBoolean();
    int editCount = pick(faulty ? List.of(0, 0, 0, 1, 2) : List.of(1, 1, 1, 2, 2, 3));
    List<Rule> rules = new ArrayList<>();
    for (int i = 0; i < editCount; i++) {
      rules.add(pick(pick(catalogue.edits())));
    }
    List<String> edits = rules.stream().map(Rule::name).toList();
    Rule fault = faulty ? pick(pick(catalogue.faults())) : null;
    if (faulty) {
      rules.add(fault);
    }
    Collections.shuffle(rules, random);
    unplanted.addAll(rules);
    List<Tree> body = growBody();
    return new Pair(
        number,
        print(number, body, false),
        print(number, body, true),
        edits,
        faulty ? fault.name() : null);
  }

  private List<Tree> growBody() {
    Set<Permission> permissions = EnumSet.complementOf(EnumSet.of(Permission.JUMP));
    Scope scope = new Scope(permissions, List.of(), BLOCK_DEPTH, 0, true);
    List<Tree> body = new ArrayList<>();
    for (int i = random.nextInt(3); i > 0; i--) {
      body.add(grow(Hole.BLOCK, scope));
    }
    while (!unplanted.isEmpty()) {
      body.add(plantAsStatement(unplanted.remove(), scope));
    }
    Collections.shuffle(body, random);
    body.add(apply(statement("return $result;"), scope));
    addLocals(body, scope);
    return body;
  }

  // Declares the locals that the body uses, and makes their last values seen.
  private void addLocals(List<Tree> body, Scope scope) {
    List<Variable> used = body.get(0).usedBy(body);
    for (Variable local : Variable.LOCALS) {
      if (used.contains(local)) {
        String start = local.name() + " = $fixed_" + Variable.sortOf(local.type()) + ";";
        body.add(0, apply(statement(local.type() + " " + start), scope));
        body.add(body.size() - 1, apply(statement("Effects.note(" + local.name() + ");"), scope));
      }
    }
  }

  private Tree plantAsStatement(Rule rule, Scope scope) {
    Tree planted = apply(rule, scope);
    boolean isBlock = rule.sort().equals(Hole.BLOCK);
    Rule wrapper = statement(isBlock ? "$block" : "Effects.note($" + rule.sort() + ");");
    return new Tree(wrapper, 0, List.of(), Map.of(new Hole("", rule.sort(), ""), planted));
  }

  private static Rule statement(String text) {
    Template template = Template.parse(text);
    return new Rule(null, Hole.BLOCK, Set.of(), template, template);
  }

  private Tree grow(String sort, Scope scope) {
    Rule next = unplanted.peek();
    if (next != null && scope.takesEdits && fits(next, sort, scope) && random.nextInt(3) == 0) {
      return apply(unplanted.remove(), scope);
    }
    boolean seesCounter =
        !scope.counters.isEmpty() && scope.permissions.contains(Permission.LOCALS);
    if (sort.equals("int") && seesCounter && random.nextInt(4) == 0) {
      Template counter = Template.parse(pick(scope.counters).name());
      return apply(new Rule(null, sort, Set.of(), counter, counter), scope);
    }
    // Each sort has a shallow form that needs no permission.
    while (true) {
      Rule form = pick(catalogue.forms(sort));
      if (fits(form, sort, scope) && hasRoom(form, scope)) {
        return apply(form, scope);
      }
    }
  }

  // Most mistakes of order show only if the operands of the edit have effects.
  private Tree growEffect(String sort, Scope scope) {
    List<Rule> forms =
        catalogue.forms(sort).stream()
            .filter(form -> form.needs().contains(Permission.EFFECTS) && fits(form, sort, scope))
            .toList();
    return forms.isEmpty() ? grow(sort, scope) : apply(pick(forms), scope);
  }

  private static boolean fits(Rule rule, String sort, Scope scope) {
    return rule.sort().equals(sort) && scope.permissions.containsAll(rule.needs());
  }

  private static boolean hasRoom(Rule form, Scope scope) {
    if (form.sort().equals(Hole.BLOCK)) {
      return scope.blockDepth > 0 || form.before().isShallow(true);
    }
    return scope.expressionDepth > 0 || form.before().isShallow(false);
  }

  private Tree apply(Rule rule, Scope scope) {
    int number = ++trees;
    Set<Hole> holes = new LinkedHashSet<>(rule.before().holes());
    holes.addAll(rule.after().holes());
    Map<Hole, Tree> children = new HashMap<>();
    for (Hole hole : holes) {
      String sort = hole.sort().equals(Hole.RESULT) ? Variable.sortOf(resultType) : hole.sort();
      Scope inside = enter(rule, number, hole, scope);
      boolean wantsEffect = rule.name() != null && random.nextBoolean();
      children.put(hole, wantsEffect ? growEffect(sort, inside) : grow(sort, inside));
    }
    return new Tree(rule, number, scope.counters, children);
  }

  private Scope enter(Rule rule, int number, Hole hole, Scope scope) {
    List<Variable> counters = scope.counters;
    if (hole.seesCounter()) {
      counters = new ArrayList<>(counters);
      counters.add(new Variable("int", "i" + number));
    }
    boolean startsExpression = rule.sort().equals(Hole.BLOCK) || rule.name() != null;
    // An edit in dropped code would be no edit, and one with a lambda changes if it is copied.
    boolean isKept = rule.before().count(hole) == rule.after().count(hole);
    return new Scope(
        hole.permissions(scope.permissions),
        counters,
        scope.blockDepth - 1 - random.nextInt(2),
        startsExpression ? pick(List.of(0, 1, 1, 2)) : scope.expressionDepth - 1,
        scope.takesEdits && isKept);
  }

  private String print(int number, List<Tree> body, boolean isNew) {
    Set<String> members = new LinkedHashSet<>();
    StringBuilder code = new StringBuilder("import oracle.world.*;");
    code.append("public class P").append(number).append(" extends Subject {");
    code.append("public ").append(resultType);
    code.append(" run(").append(Variable.declare(Variable.PARAMETERS)).append(") {");
    body.forEach(tree -> code.append(tree.print(isNew, members)));
    code.append('}').append(String.join("", members)).append('}');
    return Layout.of(code.toString());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
