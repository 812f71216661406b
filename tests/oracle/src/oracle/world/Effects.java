package oracle.world;

import java.util.function.IntUnaryOperator;
import oracle.execute.Journal;

/** Calls that are logged. To the prover this class is part of a library. */
public final class Effects {
  private Effects() {}

  public static void note(long value) {
    Journal.current().call("note", value);
  }

  public static void note(double value) {
    Journal.current().call("note", value);
  }

  public static void note(boolean value) {
    Journal.current().call("note", value);
  }

  public static void note(Object value) {
    Journal.current().escape(value);
  }

  /** Gives another answer each time. */
  public static int value(int seed) {
    return seed + Journal.current().call("value", seed) % 3;
  }

  public static boolean test(int seed) {
    return (seed + Journal.current().call("test", seed)) % 2 == 0;
  }

  public static int risky(int seed) {
    return switch (seed + Journal.current().call("risky", seed) & 15) {
      case 1, 6 -> throw new IllegalStateException();
      case 2, 9 -> throw new IllegalArgumentException();
      case 3 -> throw new NumberFormatException();
      case 4 -> throw new AssertionError();
      default -> seed;
    };
  }

  /** Writes to the fields and arrays that the run was given. */
  public static int meddle(int seed) {
    Journal.current().call("meddle", seed);
    Journal.current().input().disturb();
    return seed;
  }

  public static void held(Object monitor) {
    Journal.current().call("held", monitor != null && Thread.holdsLock(monitor));
  }

  public static int apply(IntUnaryOperator function, int argument) {
    Journal.current().escape(function);
    return function.applyAsInt(argument);
  }
}
