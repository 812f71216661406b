package winnow.recorder.probe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import winnow.recorder.jvm.DontInline;

/** The calls that have been seen. Any thread may look; changes need the lock of the trace. */
final class Edges {
  private static final int CACHE_SIZE = 1 << 14;
  private static final int SPREAD = 0x9E3779B1;
  private static final Edge NONE = new Edge(0, 0, null, true, 0);

  /** The edge that was last wanted at each slot. It is only a hint. */
  private static final Edge[] CACHE = new Edge[CACHE_SIZE];

  private final List<Edge> noted = new ArrayList<>();

  /** Open addressing, at most half full. */
  private volatile Edge[] table = new Edge[1 << 12];

  private int count;

  Edges() {
    Arrays.fill(CACHE, NONE);
  }

  /** Runs on every call of a project method. {@code self} is null if there is no receiver yet. */
  static void note(int caller, int entry, Object self) {
    Edge edge = CACHE[slotInCache(caller, entry)];
    Class<?> receiver = self == null ? null : self.getClass();
    if (edge.notedKey != Edge.key(caller, entry)
        || edge.receiver != receiver && edge.twin != receiver) {
      noteUncached(caller, entry, receiver);
    }
  }

  @DontInline
  private static void noteUncached(int ownCaller, int entry, Class<?> receiver) {
    int caller = Probes.orWaiting(ownCaller);
    Edge edge = Probes.log.edges.find(caller, entry, receiver);
    if (edge == null || !edge.noted) {
      Probes.log.called(caller, entry, receiver);
    } else if (edge.notedKey != Edge.NO_KEY) {
      int slot = slotInCache(caller, entry);
      if (CACHE[slot].notedKey != edge.notedKey) {
        CACHE[slot] = edge;
      }
    }
  }

  Edge find(int caller, int entry, Class<?> receiver) {
    Edge[] edges = table;
    for (int slot = slotIn(edges, caller, entry); ; slot = slot + 1 & edges.length - 1) {
      Edge edge = edges[slot];
      if (edge == null || edge.entry == entry && edge.caller == caller && edge.has(receiver)) {
        return edge;
      }
    }
  }

  void add(Edge edge) {
    Edge[] edges = table;
    if (++count > edges.length / 2) {
      edges = new Edge[4 * edges.length];
      for (Edge old : table) {
        if (old != null) {
          put(edges, old);
        }
      }
    }
    put(edges, edge);
    table = edges;
  }

  void markNoted(Edge edge) {
    noted.add(edge);
    edge.noted = true;
    // With no caller of its own, a call is another edge on each thread.
    if (edge.caller != 0) {
      edge.notedKey = Edge.key(edge.caller, edge.entry);
      int slot = slotInCache(edge.caller, edge.entry);
      Edge cached = CACHE[slot];
      if (cached.notedKey != edge.notedKey) {
        CACHE[slot] = edge;
      } else if (cached.twin == null) {
        cached.twin = edge.receiver;
      }
    }
  }

  void forgetNoted() {
    for (Edge edge : noted) {
      edge.notedKey = Edge.NO_KEY;
      edge.noted = false;
      edge.twin = null;
    }
    noted.clear();
  }

  private static int slotInCache(int caller, int entry) {
    return caller * SPREAD + entry & CACHE_SIZE - 1;
  }

  private static int slotIn(Edge[] edges, int caller, int entry) {
    return (caller * SPREAD + entry * 0x85EBCA6B) >>> 8 & edges.length - 1;
  }

  private static void put(Edge[] edges, Edge edge) {
    int slot = slotIn(edges, edge.caller, edge.entry);
    while (edges[slot] != null) {
      slot = slot + 1 & edges.length - 1;
    }
    edges[slot] = edge;
  }
}
