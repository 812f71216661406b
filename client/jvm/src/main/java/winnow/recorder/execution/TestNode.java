package winnow.recorder.execution;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import winnow.recorder.trace.Span;

/** What a framework found: a container, one part of a {@link TestMethod}, or some other test. */
public final class TestNode {
  /** Null for the root. */
  public final TestNode parent;

  public final List<TestNode> children = new ArrayList<>();

  /** The class that it stands for, or null. */
  public final Class<?> type;

  /** Null for a container, and for a test that is not recorded and so always runs. */
  public final TestMethod method;

  /** How the framework describes it, or null. */
  public Object description;

  /** Whether a container is open only before and after its children, and not around them. */
  public boolean standsAside;

  /** Null until it begins. */
  Span span;

  /** The latest visit that has not ended, or null. */
  volatile Execution.Visit visit;

  /** Whether an outermost container has come to its end. */
  boolean done;

  /** Null until it is reported. */
  Outcome outcome;

  boolean skipped;

  TestNode(TestNode parent, Class<?> type, TestMethod method) {
    this.parent = parent;
    this.type = type;
    this.method = method;
    if (parent != null) {
      parent.children.add(this);
    }
  }

  /** Whether the framework is to be kept from running it. */
  public boolean isSkipped() {
    return skipped;
  }

  public boolean isOpen() {
    return visit != null;
  }

  /** Null for a container. */
  public String skipReason() {
    return method == null ? null : method.skipReason;
  }

  /** The child of the root that it is, or lies in. */
  public TestNode top() {
    return parent == null || parent.parent == null ? this : parent.top();
  }

  public boolean isWithin(TestNode other) {
    return this == other || parent != null && parent.isWithin(other);
  }

  /** The class of the nearest container that has one, or null. */
  public Class<?> nearestType() {
    return type != null || parent == null ? type : parent.nearestType();
  }

  /** The methods at or below it, in the order of their names. */
  public List<TestMethod> methods() {
    Map<String, TestMethod> found = new TreeMap<>();
    collect(found);
    return new ArrayList<>(found.values());
  }

  private void collect(Map<String, TestMethod> found) {
    if (method != null) {
      found.put(method.name, method);
    }
    for (TestNode child : children) {
      child.collect(found);
    }
  }
}
