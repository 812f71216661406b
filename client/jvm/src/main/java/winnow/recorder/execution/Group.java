package winnow.recorder.execution;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import winnow.recorder.jvm.Digests;

/** Tests that run all or none, and that depend on all that any of them does. Most are alone. */
final class Group {
  final Map<String, TestMethod> members = new TreeMap<>();

  /** Null for a test that is alone. */
  String name;

  private Collection<TestMethod> related;
  private byte[] shape;

  Group(TestMethod first) {
    members.put(first.name, first);
  }

  /** Keeps the least of its names, as shards must agree on it in whatever order groups are made. */
  void offerName(String other) {
    if (name == null || other != null && other.compareTo(name) < 0) {
      name = other;
    }
  }

  void absorb(Group other) {
    if (other != this) {
      offerName(other.name);
      members.putAll(other.members);
      for (TestMethod member : other.members.values()) {
        member.group = this;
      }
    }
  }

  /** Its members and all that they bring along, by name. To be asked once the tree is complete. */
  Collection<TestMethod> related() {
    if (related == null) {
      Map<String, TestMethod> found = new TreeMap<>();
      Set<Group> seen = new HashSet<>(Collections.singleton(this));
      for (Deque<Group> next = new ArrayDeque<>(seen); !next.isEmpty(); ) {
        for (TestMethod member : next.pop().members.values()) {
          found.put(member.name, member);
          for (TestMethod needed : member.needs.values()) {
            if (seen.add(needed.group)) {
              next.push(needed.group);
            }
          }
        }
      }
      related = found.values();
    }
    return related;
  }

  byte[] shape() {
    if (shape == null) {
      MessageDigest digest = Digests.start();
      for (TestMethod method : related()) {
        for (String id : method.ids) {
          digest.update((id + "\n").getBytes(StandardCharsets.UTF_8));
        }
      }
      shape = digest.digest();
    }
    return shape;
  }
}
