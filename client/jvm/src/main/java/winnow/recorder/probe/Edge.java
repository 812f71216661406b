package winnow.recorder.probe;

import java.lang.ref.WeakReference;

/** A call from one method to another with one class of receiver, and a link in a hash chain. */
final class Edge {
  final int caller;

  /** The probe at the callee's entry. */
  final int entry;

  final int fact;
  final Edge next;

  /** Whether the spans that take facts now have it. */
  boolean noted;

  private final Class<?> receiver;

  /** Used instead for a class that may be unloaded. */
  private final WeakReference<Class<?>> weakReceiver;

  Edge(int caller, int entry, Class<?> receiver, int fact, Edge next) {
    this.caller = caller;
    this.entry = entry;
    this.fact = fact;
    this.next = next;
    boolean lasts =
        receiver == null || receiver.getClassLoader() == ClassLoader.getSystemClassLoader();
    this.receiver = lasts ? receiver : null;
    weakReceiver = lasts ? null : new WeakReference<>(receiver);
  }

  /** A copy at the head of another chain. */
  Edge(Edge edge, Edge next) {
    caller = edge.caller;
    entry = edge.entry;
    fact = edge.fact;
    receiver = edge.receiver;
    weakReceiver = edge.weakReceiver;
    this.next = next;
  }

  static int slot(Edge[] table, int caller, int entry) {
    return (caller * 0x9E3779B1 + entry * 0x85EBCA6B) >>> 8 & table.length - 1;
  }

  static Edge find(Edge[] table, int caller, int entry, Class<?> receiver) {
    Edge edge = table[slot(table, caller, entry)];
    while (edge != null && !(edge.entry == entry && edge.caller == caller && edge.is(receiver))) {
      edge = edge.next;
    }
    return edge;
  }

  private boolean is(Class<?> type) {
    return weakReceiver == null ? receiver == type : weakReceiver.get() == type;
  }
}
