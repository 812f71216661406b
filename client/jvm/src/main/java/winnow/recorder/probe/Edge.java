package winnow.recorder.probe;

import java.lang.ref.WeakReference;

/** A call from one method to another with one class of receiver. */
final class Edge {
  static final long NO_KEY = -1;

  /** The probes at the entries of the two methods. */
  final int caller;

  final int entry;
  final int fact;

  /** Null also for a class that may be unloaded. */
  final Class<?> receiver;

  /** Whether the spans that take facts now have it. */
  boolean noted;

  /** Its key while it is noted and has a caller, so that one comparison tells all three. */
  long notedKey = NO_KEY;

  /** Another receiver with which the same call is noted, or null. */
  Class<?> twin;

  private final WeakReference<Class<?>> weakReceiver;

  /** {@code lasts} tells that the receiver's class stays loaded in any case. */
  Edge(int caller, int entry, Class<?> receiver, boolean lasts, int fact) {
    this.caller = caller;
    this.entry = entry;
    this.fact = fact;
    this.receiver = lasts ? receiver : null;
    weakReceiver = lasts ? null : new WeakReference<>(receiver);
  }

  static long key(int caller, int entry) {
    return (long) caller << 32 | entry;
  }

  boolean has(Class<?> type) {
    return weakReceiver == null ? receiver == type : weakReceiver.get() == type;
  }
}
