package winnow.recorder.junit;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import winnow.recorder.execution.Calls;
import winnow.recorder.execution.TestMethod;
import winnow.recorder.execution.TestNode;

/** What was seen of JUnit 4's runners before they run, and cannot be asked of them then. */
final class BuiltRunners {
  private final Map<Object, Class<?>> classes =
      Collections.synchronizedMap(new IdentityHashMap<>());

  /** For a parameterised runner, how many invocations each method had before any filter. */
  private final Map<Object, Map<String, Integer>> invocations =
      Collections.synchronizedMap(new IdentityHashMap<>());

  void built(Object runner, Class<?> testClass) {
    classes.put(runner, testClass);
  }

  /** Null for a runner that no builder made. */
  Class<?> takeClass(Object runner) {
    return classes.remove(runner);
  }

  void filterBegins(Object runner) throws ReflectiveOperationException {
    if (Calls.isInstance(runner, "org.junit.runners.Parameterized")
        && !invocations.containsKey(runner)) {
      invocations.put(runner, count(Calls.observed(runner, "getDescription"), new HashMap<>()));
    }
  }

  /** Marks the methods of a runner's node that lost invocations to a filter. */
  void markFiltered(Object runner, TestNode node) throws ReflectiveOperationException {
    Map<String, Integer> before = invocations.remove(runner);
    if (before != null) {
      Map<String, Integer> after = count(node.description, new HashMap<>());
      for (TestMethod method : node.methods()) {
        String name = method.methodName();
        method.partial |= after.getOrDefault(name, 0) < before.getOrDefault(name, 0);
      }
    }
  }

  private static Map<String, Integer> count(Object description, Map<String, Integer> counts)
      throws ReflectiveOperationException {
    String method = DescribedTests.methodPart(Descriptions.name(description));
    counts.put(method, counts.getOrDefault(method, 0) + 1);
    for (Object child : Descriptions.children(description)) {
      count(child, counts);
    }
    return counts;
  }
}
