package winnow.recorder.execution;

import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import winnow.recorder.link.ProtoReader;
import winnow.recorder.link.ProtoWriter;

/** The tests that a framework is about to run, as its adapter finds them, and which are skipped. */
public final class TestTree {
  /** What the reason for each skip starts with. */
  public static final String SIGNATURE = "winnow: ";

  private static final int DECISION_RUN = 3;
  private static final int DECISION_CAUSE = 4;
  private static final int DECISION_REASON = 5;
  private static final int CAUSE_DISABLED = 2;

  /** What runs in it, outside its children, belongs to every test of the JVM. */
  public final TestNode root = new TestNode(null, null, null);

  final Set<Class<?>> classes = new HashSet<>();

  private final Map<String, TestMethod> methods = new TreeMap<>();
  private final Map<Object, TestNode> nodes = new IdentityHashMap<>();

  /** {@code type} may be null. One that gets no children is a test that always runs. */
  public TestNode addContainer(TestNode parent, Class<?> type) {
    if (type != null) {
      classes.add(type);
    }
    return new TestNode(parent, type, null);
  }

  /** The same as below, for a class that may have no container. */
  public TestNode addTest(TestNode parent, Class<?> type, String method, String id) {
    classes.add(type);
    return addTest(parent, type.getName(), method, id);
  }

  /** A record holds only for a test that has the same {@code id}s. */
  public TestNode addTest(TestNode parent, String className, String method, String id) {
    return add(parent, new TestMethod(className, method, true), id);
  }

  /** Adds a test that lies in a file and not in a class. */
  public TestNode addScenario(TestNode parent, String file, String label, String id) {
    TestNode node = add(parent, new TestMethod(file, label, false), id);
    node.method.isLabel = true;
    return node;
  }

  /** Makes a group of these and of those that they are in a group with already. */
  public static void runTogether(Collection<TestMethod> tests, String name) {
    Group group = null;
    for (TestMethod test : tests) {
      group = group == null ? test.group : group;
      group.offerName(name);
      group.absorb(test.group);
    }
  }

  /** A record of one of the tests so far then holds only under the same {@code settings}. */
  public void runUnder(String settings) {
    for (TestMethod method : methods.values()) {
      method.ids.add(settings);
    }
  }

  /** Lets an object of the framework lead to a node. */
  public TestNode bind(Object key, TestNode node) {
    nodes.put(key, node);
    return node;
  }

  /** Null for an object that was not bound. */
  public TestNode find(Object key) {
    return nodes.get(key);
  }

  boolean isEmpty() {
    return root.children.isEmpty();
  }

  /** The PlanRequest of proto/protocol.proto. */
  ProtoWriter toRequest() {
    ProtoWriter request = new ProtoWriter().number(2, countOtherTests(root));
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
        method.skipReason = SIGNATURE + decision.text(DECISION_REASON);
      }
    }
    for (TestNode top : root.children) {
      markSkipped(top, false);
    }
  }

  private TestNode add(TestNode parent, TestMethod fresh, String id) {
    methods.putIfAbsent(fresh.name, fresh);
    TestMethod method = methods.get(fresh.name);
    TestNode node = new TestNode(parent, null, method);
    method.nodes.add(node);
    if (!method.ids.add(id)) {
      method.ids.add(id + " " + method.nodes.size());
    }
    return node;
  }

  private static int countOtherTests(TestNode node) {
    int count = node.method == null && node.children.isEmpty() ? 1 : 0;
    for (TestNode child : node.children) {
      count += countOtherTests(child);
    }
    return count;
  }

  /** A disabled test is left to the framework, which has a better reason, wherever that can be. */
  private static void markSkipped(TestNode node, boolean parentIsSkipped) {
    node.skipped = parentIsSkipped || isIdle(node) && savesAny(node);
    for (TestNode child : node.children) {
      markSkipped(child, node.skipped);
    }
  }

  private static boolean savesAny(TestNode node) {
    for (TestNode child : node.children) {
      if (savesAny(child)) {
        return true;
      }
    }
    return node.method != null && !node.method.disabled;
  }

  private static boolean isIdle(TestNode node) {
    for (TestNode child : node.children) {
      if (!isIdle(child)) {
        return false;
      }
    }
    return !node.children.isEmpty() || node.skipReason() != null;
  }
}
