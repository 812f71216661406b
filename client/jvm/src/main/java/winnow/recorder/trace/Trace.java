package winnow.recorder.trace;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import winnow.recorder.jvm.DontInline;
import winnow.recorder.link.ProtoWriter;

/**
 * Numbers methods, facts and spans, and holds what the daemon has not been sent yet. Its monitor is
 * the recorder's one hot lock; whoever holds it runs no code but the recorder's and the JDK's.
 */
public final class Trace {
  private final Map<String, Integer> methods = new HashMap<>();
  private final Map<String, Integer> sharedFacts = new HashMap<>();
  private final BitSet looks = new BitSet();
  private final List<Span> dirtySpans = new ArrayList<>();
  private ProtoWriter chunk = new ProtoWriter();
  private int factCount;
  private int spanCount;

  public static int[] members(BitSet set) {
    int[] members = new int[set.cardinality()];
    for (int i = 0, next = -1; i < members.length; i++) {
      next = set.nextSetBit(next + 1);
      members[i] = next;
    }
    return members;
  }

  /** Numbers from 1. */
  public synchronized int method(String owner, String name, String descriptor) {
    String key = owner + '.' + name + descriptor;
    Integer id = methods.get(key);
    if (id == null) {
      chunk.message(1, new ProtoWriter().text(1, owner).text(2, name).text(3, descriptor));
      id = methods.size() + 1;
      methods.put(key, id);
    }
    return id;
  }

  /** Numbers a fact whose number the caller keeps. */
  @DontInline
  public synchronized int newFact(Fact fact) {
    chunk.message(2, fact.message);
    return factCount++;
  }

  /** Gives equal facts one number. */
  @DontInline
  public synchronized int fact(Fact fact) {
    String key = fact.key();
    Integer id = sharedFacts.get(key);
    if (id == null) {
      id = newFact(fact);
      sharedFacts.put(key, id);
    }
    return id;
  }

  /** Notes a LOOK, which holds for the whole JVM. */
  public synchronized void look(Fact fact) {
    int id = fact(fact);
    if (!looks.get(id)) {
      chunk.numbers(6, id);
      looks.set(id);
    }
  }

  public synchronized void classLoaded(String name, byte[] digest) {
    chunk.message(5, new ProtoWriter().text(1, name).bytes(2, digest));
  }

  public synchronized Span newSpan(Span.Kind kind, String name) {
    Span span = new Span(spanCount++, kind, name);
    markDirty(span);
    return span;
  }

  public synchronized void add(Span span, int fact) {
    addHeld(span, fact);
  }

  /** For a caller that holds the lock. */
  void addHeld(Span span, int fact) {
    if (!span.facts.get(fact)) {
      markDirty(span);
      span.facts.set(fact);
    }
  }

  public synchronized void include(Span span, Span included) {
    if (span != included && !span.includes.get(included.id)) {
      markDirty(span);
      span.includes.set(included.id);
    }
  }

  /** Returns a TraceChunk with these TestResult messages and all that is new. */
  public synchronized ProtoWriter takeChunk(List<ProtoWriter> results) {
    ProtoWriter taken = chunk;
    chunk = new ProtoWriter();
    for (Span span : dirtySpans) {
      taken.message(3, span.toMessage());
      span.dirty = false;
    }
    dirtySpans.clear();
    for (ProtoWriter result : results) {
      taken.message(4, result);
    }
    return taken;
  }

  private void markDirty(Span span) {
    if (!span.dirty) {
      dirtySpans.add(span);
      span.dirty = true;
    }
  }
}
