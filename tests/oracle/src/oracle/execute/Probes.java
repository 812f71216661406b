package oracle.execute;

import java.util.BitSet;

/** What instrumented code calls. */
public final class Probes {
  private static BitSet reached;
  private static int fuel;

  private Probes() {}

  static BitSet start(int turns) {
    fuel = turns;
    reached = new BitSet();
    return reached;
  }

  static boolean ranOut() {
    return fuel < 0;
  }

  public static void reach(int place) {
    reached.set(place);
  }

  /** Comes before each backward jump. */
  public static void turn() {
    if (--fuel < 0) {
      throw new OutOfFuel();
    }
  }

  private static final class OutOfFuel extends Error {
    private static final long serialVersionUID = 1;
  }
}
