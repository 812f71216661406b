package winnow.recorder.junit;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import winnow.recorder.execution.Calls;
import winnow.recorder.execution.TestNode;
import winnow.recorder.execution.TestTree;
import winnow.recorder.jvm.Jvm;

/**
 * Adds JUnit 4's runners, and the JUnit 3 tests in them, to a tree. Only a known runner is taken to
 * keep its methods apart. Any other may share an instance or judge its class as a whole, as
 * Mockito's does, so its tests run all or none.
 */
final class RunnerTree {
  private static final String[] KNOWN_RUNNERS = {"org.junit.", "org.springframework.test."};
  private static final String RUNNERS = "org.junit.internal.runners.";
  private static final String SUITE = "junit.framework.TestSuite";

  final TestTree tree;

  private final Jvm jvm;
  private final BuiltRunners built;
  private final DescribedTests described;
  private final Map<TestNode, Map<Object, TestNode>> methodsOfRunner = new HashMap<>();
  private final Map<String, List<TestNode>> byName = new HashMap<>();

  RunnerTree(TestTree tree, Jvm jvm, BuiltRunners built) {
    this.tree = tree;
    this.jvm = jvm;
    this.built = built;
    described = new DescribedTests(tree, jvm);
  }

  void add(TestNode parent, Object runner) throws ReflectiveOperationException {
    int first = parent.children.size();
    add(parent, runner, Calls.observed(runner, "getDescription"));
    for (TestNode added : parent.children.subList(first, parent.children.size())) {
      index(added);
    }
  }

  /** The node of a ParentRunner's child, if that is skipped by itself; or null. */
  TestNode methodOf(Object runner, Object child) {
    Map<Object, TestNode> methods = methodsOfRunner.get(tree.find(runner));
    return methods == null ? null : methods.get(child);
  }

  List<TestNode> named(String name) {
    return byName.getOrDefault(name, Collections.emptyList());
  }

  private void index(TestNode node) throws ReflectiveOperationException {
    if (node.description != null) {
      String name = Descriptions.name(node.description);
      byName.putIfAbsent(name, new ArrayList<>(1));
      byName.get(name).add(node);
    }
    for (TestNode child : node.children) {
      index(child);
    }
  }

  private void add(TestNode parent, Object runner, Object description)
      throws ReflectiveOperationException {
    Collection<?> children = childrenOf(runner, description);
    Class<?> type = built.takeClass(runner);
    if (children != null) {
      type = (Class<?>) Calls.get(Calls.get(runner, "getTestClass"), "getJavaClass");
    }
    boolean isSuite = children != null && areRunners(children);
    // The suite that a build tool puts around all classes must not hold their results back.
    boolean isWrapper = isSuite && type == null && parent == tree.root;
    TestNode node = isWrapper ? parent : container(parent, type, runner, description);
    if (isSuite) {
      Iterator<?> descriptions = Descriptions.children(description).iterator();
      for (Object child : children) {
        add(node, child, descriptions.next());
      }
    } else if (children != null && isKnown(runner)) {
      addMethods(node, children);
    } else {
      addOtherRunner(node, runner);
    }
    built.markFiltered(runner, node);
    if (type != null && Annotations.ordersItsTests(type)) {
      TestTree.runTogether(node.methods(), type.getName());
    }
  }

  private void addMethods(TestNode node, Collection<?> children)
      throws ReflectiveOperationException {
    Map<Object, TestNode> methods = new IdentityHashMap<>();
    Iterator<?> descriptions = Descriptions.children(node.description).iterator();
    for (Object child : children) {
      methods.put(child, described.addTest(node, descriptions.next()));
    }
    methodsOfRunner.put(node, methods);
  }

  private void addOtherRunner(TestNode node, Object runner) throws ReflectiveOperationException {
    if (Calls.isInstance(runner, RUNNERS + "ErrorReportingRunner")) {
      return;
    }
    if (Calls.isInstance(runner, "org.junit.internal.builders.IgnoredClassRunner")) {
      addIgnoredMethods(node);
    } else if (Calls.isInstance(runner, RUNNERS + "JUnit38ClassRunner") && isKnown(runner)) {
      addJunit3(node, field(runner, "test", "fTest"), node.description);
    } else {
      described.addGroup(node);
    }
  }

  /** The runner does not list them, and queries would take them for new. */
  private void addIgnoredMethods(TestNode node) {
    for (Method method : node.type == null ? new Method[0] : node.type.getMethods()) {
      for (Annotation annotation : method.getAnnotations()) {
        if (annotation.annotationType().getName().equals("org.junit.Test")) {
          tree.addTest(node, node.type.getName(), method.getName(), "ignored");
        }
      }
    }
  }

  /** Follows the way in which JUnit38ClassRunner describes a test. */
  private void addJunit3(TestNode parent, Object test, Object description)
      throws ReflectiveOperationException {
    String className = test.getClass().getName();
    if (className.startsWith(SUITE + "$")) {
      container(parent, null, test, description); // A warning, which only fails.
    } else if (Calls.isInstance(test, "junit.framework.TestCase")) {
      tree.bind(test, described.addTest(parent, description));
    } else if (Calls.isInstance(test, SUITE)) {
      TestNode node = className.equals(SUITE) ? parent : container(parent, null, test, description);
      Iterator<?> tests = ((Collection<?>) field(test, "fTests", "tests")).iterator();
      for (Object child : Descriptions.children(description)) {
        addJunit3(node, tests.next(), child);
      }
    } else if (Calls.isInstance(test, "junit.extensions.TestDecorator")
        && !Calls.isInstance(test, "org.junit.runner.Describable")) {
      TestNode node = tree.bind(test, tree.addContainer(parent, null));
      addJunit3(node, Calls.observed(test, "getTest"), description);
    } else {
      described.addGroup(container(parent, null, test, description));
    }
  }

  private TestNode container(TestNode parent, Class<?> type, Object key, Object description) {
    TestNode node = tree.bind(key, tree.addContainer(parent, type));
    node.description = description;
    return node;
  }

  /** Null unless it is a ParentRunner, and its description has a child for each of its own. */
  private Collection<?> childrenOf(Object runner, Object description)
      throws ReflectiveOperationException {
    if (!Calls.isInstance(runner, "org.junit.runners.ParentRunner")) {
      return null;
    }
    Collection<?> children = (Collection<?>) field(runner, "filteredChildren", "fFilteredChildren");
    boolean match =
        children != null && children.size() == Descriptions.children(description).size();
    return match ? children : null;
  }

  private Object field(Object owner, String name, String otherName)
      throws ReflectiveOperationException {
    Object value = jvm.memory.field(owner, name);
    return value == null ? jvm.memory.field(owner, otherName) : value;
  }

  private static boolean areRunners(Collection<?> children) {
    for (Object child : children) {
      if (!Calls.isInstance(child, Junit4.RUNNER)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isKnown(Object runner) {
    for (String prefix : KNOWN_RUNNERS) {
      if (runner.getClass().getName().startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
