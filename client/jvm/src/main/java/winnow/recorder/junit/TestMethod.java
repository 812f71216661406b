package winnow.recorder.junit;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import winnow.recorder.jvm.Digests;
import winnow.recorder.jvm.Project;
import winnow.recorder.link.ProtoWriter;
import winnow.recorder.trace.Span;

/** What is selected and recorded: all the descriptors of one method name in one class. */
final class TestMethod {
  final String name;
  final List<TestNode> nodes = new ArrayList<>();
  final Set<String> uniqueIds = new TreeSet<>();

  /** The tests with which it runs or is skipped, itself among them. */
  List<TestMethod> group = Collections.singletonList(this);

  /** The class that makes them a group, or null. */
  String groupName;

  /** Whether only some of its invocations were asked for. */
  boolean partial;

  /** Why it need not run, or null. */
  String skipReason;

  /** Whether it is known to be disabled, so that the framework skips it. */
  boolean disabled;

  /** Null until it begins. */
  Span span;

  long nanos;

  /** Null until it is described. */
  private ProtoWriter message;

  TestMethod(String name) {
    this.name = name;
  }

  String methodName() {
    return name.substring(name.indexOf('#') + 1);
  }

  /** The classes of the containers around it. */
  Set<String> classes() {
    Set<String> classes = new LinkedHashSet<>();
    classes.add(Project.internalName(name.substring(0, name.indexOf('#'))));
    for (TestNode node : nodes) {
      for (TestNode above = node.parent; above != null; above = above.parent) {
        if (above.type != null) {
          classes.add(Project.internalName(above.type.getName()));
        }
      }
    }
    return classes;
  }

  /** The Test message of proto/trace.proto. */
  ProtoWriter toMessage() {
    if (message == null) {
      MessageDigest shape = Digests.start();
      for (TestMethod member : group) {
        for (String id : member.uniqueIds) {
          shape.update((id + "\n").getBytes(StandardCharsets.UTF_8));
        }
      }
      message =
          new ProtoWriter()
              .text(1, name)
              .bytes(2, shape.digest())
              .texts(3, classes())
              .text(4, groupName);
    }
    return message;
  }
}
