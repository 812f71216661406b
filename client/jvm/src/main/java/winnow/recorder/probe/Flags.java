package winnow.recorder.probe;

import java.util.Arrays;

/**
 * A flag for each probe. Probed code only stores to it, with no test or call that the JIT would
 * have to compile; {@link ProbeLog} collects the flags whenever facts start to go elsewhere.
 */
public final class Flags {
  static final int PAGE_SIZE = 1 << 18;

  /** Probed code stores straight into this page, whose address and length the JIT knows. */
  public static final boolean[] FIRST = new boolean[PAGE_SIZE];

  static volatile boolean[][] pages = {FIRST};

  private Flags() {}

  /** For a probe on any page. */
  public static void set(int probe) {
    pages[probe / PAGE_SIZE][probe % PAGE_SIZE] = true;
  }

  static void reserve(int count) {
    while (count > pages.length * PAGE_SIZE) {
      boolean[][] more = Arrays.copyOf(pages, pages.length + 1);
      more[pages.length] = new boolean[PAGE_SIZE];
      pages = more;
    }
  }
}
