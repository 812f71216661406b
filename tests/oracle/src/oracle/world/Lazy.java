package oracle.world;

/** Classes whose initialisers have effects. They are loaded afresh for each run. */
public class Lazy {
  public static int value = Effects.meddle(7);

  public static int twice(int number) {
    return number * 2;
  }

  /** Has no initialiser, but its superclass has. */
  public static class Heir extends Lazy {
    public static int thrice(int number) {
      return number * 3;
    }
  }

  /** Fails to initialise in some runs. */
  public static class Fragile extends Lazy {
    public static final int SEED = Effects.risky(Subject.count);
  }
}
