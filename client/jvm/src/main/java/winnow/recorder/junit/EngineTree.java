package winnow.recorder.junit;

import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import winnow.recorder.execution.Calls;
import winnow.recorder.execution.TestMethod;
import winnow.recorder.execution.TestNode;
import winnow.recorder.execution.TestTree;
import winnow.recorder.jvm.Memory;

/**
 * What one engine of the JUnit Platform discovered, with the engines of its suites. Jupiter's tests
 * are skipped by method, Cucumber's by scenario and those of an unknown engine by class.
 */
final class EngineTree {
  private static final String SOURCES = "org.junit.platform.engine.support.descriptor.";
  private static final String JUPITER = "junit-jupiter";
  private static final String CUCUMBER = "cucumber";

  final TestTree tree = new TestTree();
  final Object engine;
  final Features features = new Features();

  /** Classes that run once for each argument, and whose tests report only through them. */
  final Set<TestNode> templates = new HashSet<>();

  private final Memory memory;
  private final Junit4 junit4;
  private final Set<Class<?>> sharingInstance;
  private final Set<Object> leftToOthers = Collections.newSetFromMap(new IdentityHashMap<>());

  /** {@code sharingInstance} are the classes whose tests share one instance. */
  EngineTree(Object engine, Set<Class<?>> sharingInstance, Memory memory, Junit4 junit4)
      throws ReflectiveOperationException {
    this.engine = engine;
    this.sharingInstance = sharingInstance;
    this.memory = memory;
    this.junit4 = junit4;
    // Cucumber's search for glue, and its hooks around all scenarios, concern no other engine.
    boolean hasSetUp = CUCUMBER.equals(engineId(engine)) && !children(engine).isEmpty();
    addEngine(engine, hasSetUp ? tree.addContainer(tree.root, null) : tree.root);
  }

  /** Null unless the descriptor is an engine's. */
  static String engineId(Object descriptor) throws ReflectiveOperationException {
    String id = Calls.get(descriptor, "getUniqueId").toString();
    String last = id.substring(id.lastIndexOf("]/[") + 1).replaceFirst("^/", "");
    return last.startsWith("[engine:") ? last.substring(8, last.length() - 1) : null;
  }

  /** The node that a descriptor is or, if it is dynamic, lies in; null if it is not this tree's. */
  TestNode nearest(Object descriptor) throws ReflectiveOperationException {
    Object each = descriptor;
    while (each != null && tree.find(each) == null && !leftToOthers.contains(each)) {
      each = Calls.get(each, "getParent");
    }
    return tree.find(each);
  }

  private void addEngine(Object descriptor, TestNode node) throws ReflectiveOperationException {
    String id = engineId(descriptor);
    tree.bind(descriptor, node).description = descriptor;
    for (Object child : children(descriptor)) {
      Object runner = "junit-vintage".equals(id) ? memory.field(child, "runner") : null;
      if (runner != null) {
        leftToOthers.add(child);
        junit4.adopt(tree, node, runner);
      } else if ("testng".equals(id)) {
        leftToOthers.add(child);
      } else {
        TestNode added = add(child, node, id);
        if (!JUPITER.equals(id) && !CUCUMBER.equals(id) && !"junit-platform-suite".equals(id)) {
          runWhole(added);
        }
      }
    }
  }

  private TestNode add(Object descriptor, TestNode parent, String engineId)
      throws ReflectiveOperationException {
    if (engineId(descriptor) != null) {
      boolean isUsed = !children(descriptor).isEmpty();
      TestNode node = isUsed ? tree.addContainer(parent, null) : parent;
      if (isUsed) {
        addEngine(descriptor, node);
      } else {
        leftToOthers.add(descriptor);
      }
      return node;
    }
    Collection<?> children = children(descriptor);
    TestNode node = tree.bind(descriptor, newNode(descriptor, parent, engineId));
    node.description = descriptor;
    Collection<?> prototypes = (Collection<?>) memory.field(descriptor, "childrenPrototypes");
    boolean isTemplate = children.isEmpty() && prototypes != null && !prototypes.isEmpty();
    for (Object child : isTemplate ? prototypes : children) {
      add(child, node, engineId);
    }
    if (isTemplate) {
      templates.add(node);
    }
    if (isTemplate || node.method != null) {
      for (TestMethod method : node.methods()) {
        method.partial |= isFiltered(descriptor);
      }
    }
    if (isTemplate || node.type != null && isOneUnit(node.type)) {
      runWhole(node);
    }
    return node;
  }

  private TestNode newNode(Object descriptor, TestNode parent, String engineId)
      throws ReflectiveOperationException {
    Object source = Calls.get(descriptor, "getSource");
    String sourceType = source == null ? "" : source.getClass().getName();
    String id = Calls.get(descriptor, "getUniqueId").toString();
    boolean isLeaf = children(descriptor).isEmpty();
    if (sourceType.equals(SOURCES + "MethodSource") && isLeaf) {
      String className = (String) Calls.get(source, "getClassName");
      return tree.addTest(parent, className, (String) Calls.get(source, "getMethodName"), id);
    }
    if (sourceType.equals(SOURCES + "ClassSource")) {
      return tree.addContainer(parent, (Class<?>) Calls.get(source, "getJavaClass"));
    }
    boolean isScenario = CUCUMBER.equals(engineId) && isLeaf && source != null;
    return isScenario
        ? features.add(tree, parent, descriptor, id)
        : tree.addContainer(parent, null);
  }

  private boolean isOneUnit(Class<?> type) {
    return sharingInstance.contains(type) || Annotations.ordersItsTests(type);
  }

  private static void runWhole(TestNode node) {
    if (!node.methods().isEmpty()) {
      String name = node.type == null ? node.methods().get(0).name : node.type.getName();
      TestTree.runTogether(node.methods(), name);
    }
  }

  /** Jupiter has no API that tells whether only some invocations were selected. */
  private boolean isFiltered(Object descriptor) throws ReflectiveOperationException {
    Object filter = memory.field(descriptor, "dynamicDescendantFilter");
    if (filter == null || "ALLOW_ALL".equals(String.valueOf(memory.field(filter, "mode")))) {
      return false;
    }
    Object ids = memory.field(filter, "allowedUniqueIds");
    Object indexes = memory.field(filter, "allowedIndices");
    ids = ids == null ? memory.field(filter, "allowed") : ids;
    return ids == null
        || !((Collection<?>) ids).isEmpty()
        || indexes != null && !((Collection<?>) indexes).isEmpty();
  }

  private static Collection<?> children(Object descriptor) throws ReflectiveOperationException {
    return Calls.all(descriptor, "getChildren");
  }
}
