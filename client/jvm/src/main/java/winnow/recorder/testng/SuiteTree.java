package winnow.recorder.testng;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import winnow.recorder.execution.Calls;
import winnow.recorder.execution.TestNode;
import winnow.recorder.execution.TestTree;
import winnow.recorder.jvm.Jvm;

/**
 * One suite of TestNG: its contexts, which testng.xml calls tests, their classes and their methods.
 * Any class can bring a listener or a configuration method that all tests meet, so the list of
 * those is part of every test's shape.
 */
final class SuiteTree {
  static final String[] WIDE_CONFIGURATIONS = {
    "BeforeSuite", "AfterSuite", "BeforeTest", "AfterTest", "BeforeGroups", "AfterGroups"
  };

  private static final String[] WIDE_METHODS = {
    "getBeforeSuiteMethods", "getAfterSuiteMethods",
    "getBeforeTestConfigurationMethods", "getAfterTestConfigurationMethods",
    "getBeforeGroupsMethods", "getAfterGroupsMethods"
  };

  final TestTree tree = new TestTree();
  final TestNode node;
  final Collection<?> contexts;
  final List<TestNode> disabled = new ArrayList<>();
  boolean hasJunitTests;

  private final Jvm jvm;

  /** By context, and then by {@code shop.CartTest} or {@code shop.CartTest#total}. */
  private final Map<Object, Map<String, TestNode>> nodes = new IdentityHashMap<>();

  SuiteTree(Object suite, Set<String> listeners, Jvm jvm) throws ReflectiveOperationException {
    this.jvm = jvm;
    Object runners = jvm.memory.field(suite, "testRunners");
    contexts =
        (Collection<?>) (runners == null ? jvm.memory.field(suite, "m_testRunners") : runners);
    List<Object> used = new ArrayList<>();
    for (Object context : contexts) {
      boolean isJunit = isJunit(context);
      hasJunitTests |= isJunit;
      if (isJunit || !Calls.all(context, "getAllTestMethods").isEmpty()) {
        used.add(context);
      }
    }
    node = used.isEmpty() ? null : tree.addContainer(tree.root, null);
    String surroundings = listeners + " " + wideMethods();
    for (Object context : used) {
      add(context, surroundings);
    }
  }

  /** Null if it is not of this suite. */
  TestNode nodeOfClass(Object context, Object testClass) throws ReflectiveOperationException {
    Map<String, TestNode> named = nodes.get(context);
    return named == null ? null : named.get(Methods.typeOf(testClass).getName());
  }

  TestNode nodeOfMethod(Object context, Object method) throws ReflectiveOperationException {
    Map<String, TestNode> named = nodes.get(context);
    return named == null ? null : named.get(Methods.nameOf(method));
  }

  private void add(Object context, String surroundings) throws ReflectiveOperationException {
    TestNode container = tree.bind(context, tree.addContainer(node, null));
    nodes.put(context, new HashMap<>());
    if (isJunit(context)) {
      return;
    }
    Object xml = Calls.get(context, "getCurrentXmlTest");
    String id =
        surroundings
            + new TreeSet<>(Calls.all(context, "getIncludedGroups"))
            + new TreeSet<>(Calls.all(context, "getExcludedGroups"));
    Map<Object, TestNode> tests = new IdentityHashMap<>();
    for (List<Object> copies : byName(Calls.all(context, "getAllTestMethods"))) {
      Object method = copies.get(0);
      Map<?, ?> parameters = (Map<?, ?>) Calls.observed(method, "findMethodParameters", xml);
      TestNode test =
          addTest(context, container, method, id + new TreeMap<>(parameters) + copies.size());
      for (Object copy : copies) {
        test.method.partial |= !Calls.all(copy, "getInvocationNumbers").isEmpty();
        tests.put(copy, test);
      }
    }
    addDisabled(context, container);
    Ties ties = new Ties(tests);
    ties.addDependencies(xml);
    ties.joinGroups(configuredGroups(context));
    ties.joinClasses(jvm);
  }

  /** Without a record, queries would take them for new. */
  private void addDisabled(Object context, TestNode container) throws ReflectiveOperationException {
    for (Object method : Calls.all(context, "getExcludedMethods")) {
      if ((Boolean) Calls.get(method, "isTest")
          && !(Boolean) Calls.get(method, "getEnabled")
          && Calls.get(method, "getTestClass") != null
          && nodeOfMethod(context, method) == null) {
        disabled.add(addTest(context, container, method, "disabled"));
      }
    }
  }

  private TestNode addTest(Object context, TestNode container, Object method, String id)
      throws ReflectiveOperationException {
    Map<String, TestNode> named = nodes.get(context);
    Class<?> type = Methods.typeOf(Calls.get(method, "getTestClass"));
    if (!named.containsKey(type.getName())) {
      named.put(type.getName(), tree.addContainer(container, type));
      named.get(type.getName()).standsAside = true;
    }
    String name = (String) Calls.get(method, "getMethodName");
    TestNode test =
        tree.addTest(named.get(type.getName()), type.getName(), name, Methods.nameOf(method) + id);
    named.put(Methods.nameOf(method), test);
    return test;
  }

  /** A method is listed once for each overload, and for each instance that a factory made. */
  private static Collection<List<Object>> byName(Collection<?> methods)
      throws ReflectiveOperationException {
    Map<String, List<Object>> copies = new LinkedHashMap<>();
    for (Object method : methods) {
      String name = Methods.nameOf(method);
      copies.putIfAbsent(name, new ArrayList<>());
      copies.get(name).add(method);
    }
    return copies.values();
  }

  private Set<String> wideMethods() throws ReflectiveOperationException {
    Set<String> names = new TreeSet<>();
    for (Object context : contexts) {
      for (Object testClass : Calls.all(context, "getTestClasses")) {
        for (String kind : WIDE_METHODS) {
          for (Object method : Calls.all(testClass, kind)) {
            names.add(kind + Methods.reflected(method) + Calls.get(method, "getEnabled"));
          }
        }
      }
    }
    return names;
  }

  private static Set<Object> configuredGroups(Object context) throws ReflectiveOperationException {
    Set<Object> groups = new HashSet<>();
    for (Object testClass : Calls.all(context, "getTestClasses")) {
      for (String when : new String[] {"Before", "After"}) {
        for (Object method : Calls.all(testClass, "get" + when + "GroupsMethods")) {
          groups.addAll(Calls.all(method, "get" + when + "Groups"));
          groups.addAll(Calls.all(method, "getGroups"));
        }
      }
    }
    return groups;
  }

  private static boolean isJunit(Object context) throws ReflectiveOperationException {
    try {
      return Boolean.TRUE.equals(Calls.get(Calls.get(context, "getCurrentXmlTest"), "isJUnit"));
    } catch (NoSuchMethodException sinceTestNg710) {
      return false;
    }
  }
}
