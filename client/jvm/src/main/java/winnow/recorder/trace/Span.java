package winnow.recorder.trace;

import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Map;
import winnow.recorder.link.ProtoWriter;

/** The facts of a stretch of time, or of several. Guarded by the lock of its {@link Trace}. */
public final class Span {
  /** As in proto/trace.proto. */
  public enum Kind {
    UNKNOWN,
    JVM,
    SET_UP,
    TEST,
    INITIALISER,
    CACHED,
    LIBRARY
  }

  final int id;
  final BitSet facts = new BitSet(0);
  final BitSet includes = new BitSet(0);

  /** The state that was touched since the last check, with the time of {@link Changes} then. */
  Map<SharedState, Integer> touched = new IdentityHashMap<>(2);

  /** Whether the daemon lacks some of it. */
  boolean dirty;

  private final Kind kind;
  private final String name;

  Span(int id, Kind kind, String name) {
    this.id = id;
    this.kind = kind;
    this.name = name;
  }

  public int id() {
    return id;
  }

  ProtoWriter toMessage() {
    ProtoWriter runs = new ProtoWriter();
    int end = 0;
    for (int start = facts.nextSetBit(0); start >= 0; start = facts.nextSetBit(end)) {
      runs.varint(start - end);
      end = facts.nextClearBit(start);
      runs.varint(end - start);
    }
    return new ProtoWriter()
        .number(1, id)
        .number(2, kind.ordinal())
        .text(3, name)
        .message(4, runs)
        .numbers(5, Trace.members(includes));
  }
}
