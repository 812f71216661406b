package winnow.recorder.junit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import winnow.recorder.trace.Span;
import winnow.recorder.trace.Timeline;

/** A descriptor that discovery found: a container, or one part of a {@link TestMethod}. */
final class TestNode {
  final Object descriptor;

  /** Null for the engine. */
  final TestNode parent;

  final List<TestNode> children = new ArrayList<>();

  /** The class that it stands for, or null. */
  Class<?> type;

  /** Null unless it stands for a method. */
  TestMethod method;

  /** Null until a container begins. */
  Span span;

  /** Null unless it is open. */
  Timeline.Stay stay;

  /** Whether the engine's task for it is running, which begins before and ends after its events. */
  boolean inTask;

  long beganNanos;

  /** Whether an outermost container has come to its end. */
  boolean done;

  /** Null until it is reported. */
  Outcome outcome;

  /** Whether winnow keeps the engine from running it. */
  boolean skipped;

  TestNode(Object descriptor, TestNode parent) {
    this.descriptor = descriptor;
    this.parent = parent;
  }

  /** Null for a container. */
  String skipReason() {
    return method == null ? null : method.skipReason;
  }

  /** The child of the engine that it is, or lies in. */
  TestNode top() {
    return parent == null || parent.parent == null ? this : parent.top();
  }

  /** The methods at or below it, in the order of their names. */
  List<TestMethod> methods() {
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
