package winnow.recorder.watch;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import winnow.recorder.jvm.Habit;
import winnow.recorder.jvm.Jvm;

/**
 * The private methods that a pointcut can tell from others. No advice runs for one, but a bean that
 * has one is given a proxy, and that shows.
 */
final class PointcutWatch {
  private static final Set<String> ANY_NAME = Collections.singleton("*");

  private final Jvm jvm;
  private final ReflectionWatch reflection;
  private final Map<String, Set<String>> namesByExpression = new ConcurrentHashMap<>();

  PointcutWatch(Jvm jvm, ReflectionWatch reflection) {
    this.jvm = jvm;
    this.reflection = reflection;
  }

  void asked(Object pointcut, Class<?> target) throws ReflectiveOperationException {
    if (target != null && (jvm.project.has(target) || isBelowProject(target))) {
      for (String pattern : namesHeededBy(pointcut)) {
        reflection.namesSeen(target, pattern);
      }
    }
  }

  private boolean isBelowProject(Class<?> type) {
    return type.getSuperclass() != null && jvm.project.has(type.getSuperclass());
  }

  private Set<String> namesHeededBy(Object pointcut) throws ReflectiveOperationException {
    Object parsed = jvm.memory.field(pointcut, "pointcutExpression");
    if (parsed != null) {
      // AspectJ's own form, in which references to other pointcuts are written out.
      String expression = String.valueOf(jvm.memory.field(parsed, "pointcut"));
      if (!namesByExpression.containsKey(expression)) {
        namesByExpression.put(expression, namesIn(expression));
      }
      return namesByExpression.get(expression);
    }
    String name = pointcut.getClass().getName();
    boolean goesByAnnotations =
        jvm.libraries.has(name, Habit.IGNORES_PLAIN_PRIVATE_METHODS)
            && !jvm.libraries.inherits(pointcut.getClass(), Habit.HEEDS_PRIVATE_METHODS);
    return goesByAnnotations ? Collections.<String>emptySet() : ANY_NAME;
  }

  /** Patterns for the names of the private methods that may match where no other method does. */
  static Set<String> namesIn(String expression) {
    Matcher execution =
        Pattern.compile("execution\\(([^()]*?)([\\w$*]+)\\(([^()]*)\\)\\)").matcher(expression);
    String rest = execution.replaceAll("");
    boolean goesByArguments = rest.contains("args(");
    boolean isNarrowed = !rest.equals(expression) || rest.contains("@annotation(");
    if (expression.contains("!")
        || rest.contains("execution(")
        || goesByArguments && (!isNarrowed || rest.contains("||"))) {
      return ANY_NAME;
    }
    Set<String> names = new TreeSet<>();
    for (execution.reset(); execution.find(); ) {
      String head = execution.group(1);
      boolean fitsAll = execution.group().matches("execution\\(\\* (\\S*\\.)?\\*\\(\\.\\.\\)\\)");
      if ((!fitsAll || goesByArguments) && !head.startsWith("public ") && !head.startsWith("@")) {
        names.add(execution.group(2));
      }
    }
    return names;
  }
}
