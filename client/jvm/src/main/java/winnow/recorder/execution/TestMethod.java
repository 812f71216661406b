package winnow.recorder.execution;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import winnow.recorder.jvm.Project;
import winnow.recorder.link.ProtoWriter;
import winnow.recorder.trace.Span;

/** What is selected and recorded: all the nodes of one method name in one class. */
public final class TestMethod {
  public final String name;
  public final List<TestNode> nodes = new ArrayList<>();

  /** Whether only some of its invocations were asked for. */
  public boolean partial;

  /** Whether its name is no method's, as a scenario's is not. */
  public boolean isLabel;

  /** Whatever tells one way of running it from another. */
  final Set<String> ids = new TreeSet<>();

  /** The tests that must run if it does, by name. */
  final Map<String, TestMethod> needs = new TreeMap<>();

  Group group;

  /** Why it need not run, or null. */
  String skipReason;

  /** Whether it is known to be disabled, so that the framework skips it. */
  boolean disabled;

  /** Null until it begins. */
  Span span;

  long nanos;

  /** A class, or else the file that a scenario is in. */
  private final String owner;

  private final boolean hasClass;

  /** Null until it is described. */
  private ProtoWriter message;

  TestMethod(String owner, String member, boolean hasClass) {
    name = owner + "#" + member;
    this.owner = owner;
    this.hasClass = hasClass;
    group = new Group(this);
  }

  public String methodName() {
    return name.substring(owner.length() + 1);
  }

  public boolean isInGroup() {
    return group.name != null;
  }

  public void need(TestMethod other) {
    if (other != this) {
      needs.put(other.name, other);
    }
  }

  /** Its class, and those of the containers around it. */
  Set<String> classes() {
    Set<String> classes = new LinkedHashSet<>();
    if (hasClass) {
      classes.add(Project.internalName(owner));
    }
    for (String container : containers()) {
      classes.add(Project.internalName(container));
    }
    return classes;
  }

  /** The Test message of proto/trace.proto. */
  ProtoWriter toMessage() {
    if (message == null) {
      message =
          new ProtoWriter()
              .text(1, name)
              .bytes(2, group.shape())
              .texts(3, classes())
              .text(4, group.name)
              .flag(5, isLabel)
              .texts(6, needs.keySet())
              .text(7, suites());
    }
    return message;
  }

  private Set<String> containers() {
    Set<String> containers = new LinkedHashSet<>();
    for (TestNode node : nodes) {
      for (TestNode above = node.parent; above != null; above = above.parent) {
        if (above.type != null) {
          containers.add(above.type.getName());
        }
      }
    }
    return containers;
  }

  private String suites() {
    Set<String> suites = new TreeSet<>();
    for (String container : containers()) {
      if (!(owner + "$").startsWith(container + "$")) {
        suites.add(container);
      }
    }
    return String.join(" ", suites);
  }
}
