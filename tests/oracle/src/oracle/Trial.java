package oracle;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import oracle.execute.Run;
import oracle.execute.Version;
import oracle.generate.Pair;

/** Runs both versions of a pair on many inputs, and holds the proofs to what happens. */
final class Trial {
  private static final int FUEL = 1500;
  // An edit may add backward jumps, so only a wide margin shows that a loop no longer ends.
  private static final int NEW_FUEL = 4 * FUEL;

  final Pair pair;
  final List<Change> changes;
  final boolean proved;
  int runs;
  int promisedRuns;

  /** An input on which the versions differ, and how; null if none was found. */
  String difference;

  /** Whether the proofs promised that they would not. */
  boolean refuted;

  private final Promise promise;
  private final Version before;
  private final Version after;

  /** `lazy` are the shared classes that have initialisers. */
  Trial(Compiled compiled, List<Change> changes, Map<String, byte[]> lazy) {
    this.changes = changes;
    pair = compiled.pair();
    promise = new Promise(compiled, changes);
    proved = promise.isTotal();
    Map<String, byte[]> extra = pair.needsFreshClasses() ? lazy : Map.of();
    before = new Version(pair.className(), join(compiled.before(), extra), promise.places(), FUEL);
    after = new Version(pair.className(), join(compiled.after(), extra), List.of(), NEW_FUEL);
  }

  private static Map<String, byte[]> join(Map<String, byte[]> some, Map<String, byte[]> more) {
    Map<String, byte[]> all = new HashMap<>(some);
    all.putAll(more);
    return all;
  }

  void execute(long seed) throws ReflectiveOperationException {
    SplittableRandom seeds = new SplittableRandom(seed + pair.number());
    for (int inputs = inputCount(); runs < inputs && !refuted; runs++) {
      if (runs == 0 || pair.needsFreshClasses()) {
        before.load();
        after.load();
      }
      compare(seeds.nextLong());
    }
  }

  // A fault that was proved harmless is the likeliest false proof, and gets the most.
  private int inputCount() {
    int count = pair.isPreserving() ? 24 : proved ? 384 : 48;
    return pair.needsFreshClasses() ? count / 6 : count;
  }

  private void compare(long input) throws ReflectiveOperationException {
    Run old = before.run(input);
    boolean promised = promise.covers(old);
    if (!old.ended() || !promised && difference != null) {
      return;
    }
    promisedRuns += promised ? 1 : 0;
    Run now = after.run(input);
    if (!old.behavesLike(now)) {
      refuted = promised;
      difference =
          String.join(
              "\n",
              "input: " + before.describe(input),
              "old: " + old.journal(),
              "new: " + (now.ended() ? now.journal() : "never ends"));
    }
  }
}
