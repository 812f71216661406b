package winnow.recorder.execution;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import winnow.recorder.link.ProtoWriter;
import winnow.recorder.trace.Span;

/** Makes the TestResult messages of proto/trace.proto for a container that has ended. */
final class Results {
  private Results() {}

  /** {@code discoveries} has the spans of test classes that ran code while they were discovered. */
  static List<ProtoWriter> of(TestNode top, Map<String, Span> discoveries, Span jvm) {
    List<ProtoWriter> results = new ArrayList<>();
    for (TestMethod method : completedBy(top)) {
      Outcome outcome = outcomeOf(method);
      if (outcome != null && !(outcome == Outcome.DISABLED && method.disabled)) {
        results.add(
            new ProtoWriter()
                .message(1, method.toMessage())
                .number(2, outcome.number)
                .number(3, method.nanos / 1000)
                .numbers(4, spansOf(method, discoveries, jvm)));
      }
    }
    return results;
  }

  /** A test that lies in several outermost containers, or whose group does, waits for the last. */
  private static List<TestMethod> completedBy(TestNode top) {
    Set<Group> groups = new HashSet<>();
    List<TestMethod> completed = new ArrayList<>();
    for (TestMethod method : top.methods()) {
      if (groups.add(method.group) && isDone(method.group)) {
        completed.addAll(method.group.members.values());
      }
    }
    return completed;
  }

  private static boolean isDone(Group group) {
    for (TestMethod method : group.related()) {
      for (TestNode node : method.nodes) {
        if (!node.top().done) {
          return false;
        }
      }
    }
    return true;
  }

  /** Null if winnow skipped it. */
  private static Outcome outcomeOf(TestMethod method) {
    boolean skipped = true;
    for (TestNode node : method.nodes) {
      skipped &= node.skipped && node.outcome == null;
    }
    if (skipped) {
      return null;
    }
    Outcome outcome = null;
    for (TestNode node : method.nodes) {
      outcome = outcomeOf(node).and(outcome);
    }
    return method.partial && outcome == Outcome.PASSED ? Outcome.PARTIAL : outcome;
  }

  /** A container that fails takes its tests with it; one that is skipped stands for them. */
  private static Outcome outcomeOf(TestNode node) {
    Outcome outcome = node.outcome;
    for (TestNode above = node.parent; above != null; above = above.parent) {
      if (above.outcome != null && above.outcome != Outcome.PASSED) {
        outcome = above.outcome.and(outcome);
      }
    }
    if (outcome == null) {
      return node.method.disabled ? Outcome.DISABLED : Outcome.LEFT_OUT;
    }
    return outcome;
  }

  private static int[] spansOf(TestMethod method, Map<String, Span> discoveries, Span jvm) {
    Set<Span> spans = new LinkedHashSet<>();
    spans.add(method.span);
    for (TestMethod member : method.group.related()) {
      spans.add(member.span);
      for (TestNode node : member.nodes) {
        for (TestNode above = node.parent; above != null; above = above.parent) {
          spans.add(above.span);
        }
      }
      for (String className : member.classes()) {
        spans.add(discoveries.get(className));
      }
    }
    spans.add(jvm);
    spans.remove(null);
    int[] ids = new int[spans.size()];
    int next = 0;
    for (Span span : spans) {
      ids[next++] = span.id();
    }
    return ids;
  }
}
