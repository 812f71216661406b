package winnow.recorder.testng;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import winnow.recorder.execution.Calls;
import winnow.recorder.execution.TestMethod;
import winnow.recorder.execution.TestNode;
import winnow.recorder.execution.TestTree;
import winnow.recorder.jvm.Jvm;

/** Which tests of one context cannot run without which others. In doubt it ties more. */
final class Ties {
  /** By TestNG's own object for the method. */
  private final Map<Object, TestNode> tests;

  private final Map<String, List<TestMethod>> byGroup = new TreeMap<>();

  /** By each name that a dependency may use: with the declaring class, or one below that. */
  private final Map<String, List<TestMethod>> byName = new HashMap<>();

  Ties(Map<Object, TestNode> tests) throws ReflectiveOperationException {
    this.tests = tests;
    for (Map.Entry<Object, TestNode> entry : tests.entrySet()) {
      TestMethod test = entry.getValue().method;
      for (Object group : Calls.all(entry.getKey(), "getGroups")) {
        put(byGroup, (String) group, test);
      }
      Class<?> type = entry.getValue().parent.type;
      for (; type != null && type != Object.class; type = type.getSuperclass()) {
        put(byName, type.getName() + "." + test.methodName(), test);
      }
    }
  }

  void addDependencies(Object xmlTest) throws ReflectiveOperationException {
    Map<?, ?> ofGroups = (Map<?, ?>) Calls.get(xmlTest, "getXmlDependencyGroups");
    for (Map.Entry<Object, TestNode> entry : tests.entrySet()) {
      TestNode test = entry.getValue();
      for (Object name : Calls.all(entry.getKey(), "getMethodsDependedUpon")) {
        needMethods(test, (String) name);
      }
      for (Object group : Calls.all(entry.getKey(), "getGroupsDependedUpon")) {
        need(test.method, matching(byGroup, (String) group));
      }
      for (Object own : Calls.all(entry.getKey(), "getGroups")) {
        String groups = ofGroups.containsKey(own) ? (String) ofGroups.get(own) : "";
        for (String group : groups.trim().split("[\\s,]+")) {
          need(test.method, matching(byGroup, group));
        }
      }
    }
  }

  /** A group's configuration methods run within its first and last test. */
  void joinGroups(Set<Object> configured) {
    for (Map.Entry<String, List<TestMethod>> group : byGroup.entrySet()) {
      if (configured.contains(group.getKey())) {
        TestTree.runTogether(group.getValue(), "the group " + group.getKey());
      }
    }
  }

  /** A class runs whole if priorities order its tests, or its one instance can carry state. */
  void joinClasses(Jvm jvm) throws ReflectiveOperationException {
    Map<TestNode, Set<Object>> priorities = new HashMap<>();
    Map<TestNode, Object> testClasses = new HashMap<>();
    for (Map.Entry<Object, TestNode> entry : tests.entrySet()) {
      TestNode container = entry.getValue().parent;
      priorities.putIfAbsent(container, new HashSet<>());
      priorities.get(container).add(Calls.get(entry.getKey(), "getPriority"));
      testClasses.put(container, Calls.get(entry.getKey(), "getTestClass"));
    }
    for (Map.Entry<TestNode, Object> entry : testClasses.entrySet()) {
      TestNode container = entry.getKey();
      if (priorities.get(container).size() > 1
          || SharedInstance.carriesState(container.type, setUpsOf(entry.getValue()), jvm)) {
        TestTree.runTogether(container.methods(), container.type.getName());
      }
    }
  }

  private static List<Method> setUpsOf(Object testClass) throws ReflectiveOperationException {
    List<Method> methods = new ArrayList<>();
    for (Object method : Calls.all(testClass, "getBeforeTestMethods")) {
      if ((Boolean) Calls.get(method, "getEnabled")) {
        methods.add(Methods.reflected(method));
      }
    }
    return methods;
  }

  /** An inherited dependency means the method of the same class, if that has one. */
  private void needMethods(TestNode test, String name) {
    Map<String, List<TestMethod>> siblings = new HashMap<>();
    for (TestNode sibling : test.parent.children) {
      put(siblings, sibling.method.methodName(), sibling.method);
    }
    List<TestMethod> named = matching(byName, name);
    List<TestMethod> own = new ArrayList<>();
    for (TestNode sibling : test.parent.children) {
      if (named.contains(sibling.method)) {
        own.add(sibling.method);
      }
    }
    boolean isPlainName = byName.containsKey(name);
    need(test.method, isPlainName && !own.isEmpty() ? own : named);
    need(test.method, matching(siblings, name.substring(name.lastIndexOf('.') + 1)));
  }

  private static void need(TestMethod test, List<TestMethod> others) {
    for (TestMethod other : others) {
      test.need(other);
    }
  }

  /** A name may be a regular expression. */
  private static List<TestMethod> matching(Map<String, List<TestMethod>> all, String name) {
    List<TestMethod> found = new ArrayList<>();
    Pattern pattern;
    try {
      pattern = Pattern.compile(name.replace("\\$", "$").replaceAll("\\$(?!$)", "\\\\\\$"));
    } catch (PatternSyntaxException e) {
      pattern = Pattern.compile(name, Pattern.LITERAL);
    }
    for (Map.Entry<String, List<TestMethod>> entry : all.entrySet()) {
      if (entry.getKey().equals(name) || pattern.matcher(entry.getKey()).matches()) {
        found.addAll(entry.getValue());
      }
    }
    return found;
  }

  private static void put(Map<String, List<TestMethod>> lists, String key, TestMethod test) {
    lists.putIfAbsent(key, new ArrayList<>());
    lists.get(key).add(test);
  }
}
