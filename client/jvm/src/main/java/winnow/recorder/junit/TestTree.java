package winnow.recorder.junit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import winnow.recorder.jvm.Memory;
import winnow.recorder.link.ProtoReader;
import winnow.recorder.link.ProtoWriter;

/** What one engine discovered, and which of it is to be skipped. */
final class TestTree {
  private static final String SOURCES = "org.junit.platform.engine.support.descriptor.";
  private static final int DECISION_RUN = 3;
  private static final int DECISION_CAUSE = 4;
  private static final int DECISION_REASON = 5;
  private static final int CAUSE_DISABLED = 2;

  final TestNode root;
  final Map<String, TestMethod> methods = new TreeMap<>();
  final List<Class<?>> classes = new ArrayList<>();

  private final Memory memory;
  private final Map<Object, TestNode> nodes = new IdentityHashMap<>();
  private int otherTests;

  /** {@code sharingInstance} are the classes whose tests share one instance. */
  TestTree(Object engine, Set<Class<?>> sharingInstance, Memory memory)
      throws ReflectiveOperationException {
    this.memory = memory;
    root = add(engine, null);
    group(root, sharingInstance);
  }

  /** Null for a descriptor that discovery did not find. */
  TestNode node(Object descriptor) {
    return nodes.get(descriptor);
  }

  /** The node that a descriptor is or, if it is dynamic, lies in; null if it is another run's. */
  TestNode nearest(Object descriptor) throws ReflectiveOperationException {
    Object each = descriptor;
    while (each != null && node(each) == null) {
      each = Calls.get(each, "getParent");
    }
    return node(each);
  }

  boolean isEmpty() {
    return root.children.isEmpty();
  }

  /** The PlanRequest of proto/protocol.proto. */
  ProtoWriter toRequest() {
    ProtoWriter request = new ProtoWriter().number(2, otherTests);
    for (TestMethod method : methods.values()) {
      request.message(1, method.toMessage());
    }
    return request;
  }

  void apply(List<ProtoReader> decisions) {
    int next = 0;
    for (TestMethod method : methods.values()) {
      ProtoReader decision = decisions.get(next++);
      method.disabled = decision.number(DECISION_CAUSE) == CAUSE_DISABLED;
      if (decision.number(DECISION_RUN) == 0) {
        method.skipReason = "winnow: " + decision.text(DECISION_REASON);
      }
    }
    for (TestNode top : root.children) {
      markSkipped(top, false);
    }
  }

  /** A disabled test is left to the framework, which has a better reason, wherever that can be. */
  private static void markSkipped(TestNode node, boolean parentIsSkipped) {
    boolean savesAny = false;
    for (TestMethod method : node.methods()) {
      savesAny |= !method.disabled;
    }
    node.skipped = parentIsSkipped || savesAny && isIdle(node);
    for (TestNode child : node.children) {
      markSkipped(child, node.skipped);
    }
  }

  private static boolean isIdle(TestNode node) {
    for (TestNode child : node.children) {
      if (!isIdle(child)) {
        return false;
      }
    }
    return !node.children.isEmpty() || node.skipReason() != null;
  }

  private TestNode add(Object descriptor, TestNode parent) throws ReflectiveOperationException {
    TestNode node = new TestNode(descriptor, parent);
    nodes.put(descriptor, node);
    Object source = Calls.get(descriptor, "getSource");
    String sourceType = source == null ? "" : source.getClass().getName();
    Collection<?> children = (Collection<?>) Calls.get(descriptor, "getChildren");
    if (sourceType.equals(SOURCES + "MethodSource") && children.isEmpty()) {
      addToMethod(
          node, Calls.get(source, "getClassName") + "#" + Calls.get(source, "getMethodName"));
    } else if (sourceType.equals(SOURCES + "ClassSource")) {
      node.type = (Class<?>) Calls.get(source, "getJavaClass");
      classes.add(node.type);
    }
    if (node.method == null && children.isEmpty() && parent != null) {
      otherTests++;
    }
    for (Object child : children) {
      node.children.add(add(child, node));
    }
    return node;
  }

  private void addToMethod(TestNode node, String name) throws ReflectiveOperationException {
    methods.putIfAbsent(name, new TestMethod(name));
    node.method = methods.get(name);
    node.method.nodes.add(node);
    node.method.uniqueIds.add(Calls.get(node.descriptor, "getUniqueId").toString());
    node.method.partial |= isFiltered(node.descriptor);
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

  private static void group(TestNode node, Set<Class<?>> sharingInstance) {
    if (node.type == null
        || !sharingInstance.contains(node.type) && !Annotations.ordersItsTests(node.type)) {
      for (TestNode child : node.children) {
        group(child, sharingInstance);
      }
      return;
    }
    List<TestMethod> group = node.methods();
    for (TestMethod member : group) {
      member.group = group;
      member.groupName = node.type.getName();
    }
  }
}
