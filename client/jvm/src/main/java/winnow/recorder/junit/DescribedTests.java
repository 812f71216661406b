package winnow.recorder.junit;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import winnow.recorder.execution.TestNode;
import winnow.recorder.execution.TestTree;
import winnow.recorder.jvm.Jvm;

/** Names the tests of JUnit 4's descriptions: after a method if there is one, else by a label. */
final class DescribedTests {
  /** What Object.toString() puts into the name of an invocation, and differs from run to run. */
  private static final Pattern ADDRESS = Pattern.compile("(\\$\\$Lambda[^@\\s]*)?@[0-9a-f]+\\b");

  private static final Pattern PARAMETERS = Pattern.compile("[\\[(].*", Pattern.DOTALL);
  private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");

  private final TestTree tree;
  private final Jvm jvm;
  private final Map<Class<?>, Set<String>> methodNames = new HashMap<>();

  DescribedTests(TestTree tree, Jvm jvm) {
    this.tree = tree;
    this.jvm = jvm;
  }

  static String methodPart(String name) {
    String test = Descriptions.testPart(name);
    return test == null ? null : PARAMETERS.matcher(test).replaceFirst("");
  }

  /** Adds all that a container's description lists, as tests that run all or none. */
  void addGroup(TestNode container) throws ReflectiveOperationException {
    if (Descriptions.testPart(Descriptions.name(container.description)) != null
        && Descriptions.children(container.description).isEmpty()) {
      addTest(container, container.description);
      container.description = null;
    } else {
      addChildren(container);
    }
    if (!container.children.isEmpty() && !container.methods().isEmpty()) {
      Class<?> type = container.nearestType();
      String name = type == null ? container.methods().get(0).name : type.getName();
      TestTree.runTogether(container.methods(), name);
    }
  }

  TestNode addTest(TestNode parent, Object description) throws ReflectiveOperationException {
    String name = Descriptions.name(description);
    String steadyName = name.indexOf('@') < 0 ? name : ADDRESS.matcher(name).replaceAll("@");
    String method = methodPart(name);
    Class<?> type = classOf(description, parent);
    TestNode node;
    if (type != null && methodsOf(type).contains(method)) {
      node = tree.addTest(parent, type, method, path(parent) + steadyName);
    } else if (parent.nearestType() != null) {
      String test = Descriptions.testPart(steadyName);
      String label = CONTROL.matcher(test == null ? steadyName : test).replaceAll(" ");
      Class<?> owner = type == null ? parent.nearestType() : type;
      node = tree.addTest(parent, owner, label, path(parent) + steadyName);
      node.method.isLabel = true;
    } else {
      node = tree.addContainer(parent, null);
    }
    node.description = description;
    return node;
  }

  private void addChildren(TestNode container) throws ReflectiveOperationException {
    for (Object child : Descriptions.children(container.description)) {
      if (Descriptions.children(child).isEmpty()) {
        addTest(container, child);
      } else {
        TestNode node = tree.addContainer(container, classOf(child, container));
        node.description = child;
        addChildren(node);
      }
    }
  }

  private static String path(TestNode node) {
    return node == null ? "" : path(node.parent) + (node.type == null ? "" : node.type + "/");
  }

  /** Null if what stands in the place of a class is only a title. */
  private Class<?> classOf(Object description, TestNode parent)
      throws ReflectiveOperationException {
    Class<?> known = (Class<?>) jvm.memory.field(description, "fTestClass");
    String name = Descriptions.classPart(Descriptions.name(description));
    if (known != null || !jvm.project.has(name)) {
      return known;
    }
    Class<?> near = parent.nearestType();
    ClassLoader loader = (near == null ? description.getClass() : near).getClassLoader();
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  private Set<String> methodsOf(Class<?> type) {
    if (!methodNames.containsKey(type)) {
      Set<String> names = new HashSet<>();
      for (Class<?> level = type; level != null; level = level.getSuperclass()) {
        for (Method method : level.getDeclaredMethods()) {
          names.add(method.getName());
        }
      }
      methodNames.put(type, names);
    }
    return methodNames.get(type);
  }
}
