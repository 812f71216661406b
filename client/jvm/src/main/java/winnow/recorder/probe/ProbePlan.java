package winnow.recorder.probe;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Where a method's probes go, and which instructions of the class file each stands for. */
final class ProbePlan {
  /** Each probe comes before one of these. The first, for the entry, is null. */
  final List<AbstractInsnNode> sites = new ArrayList<>();

  final List<BitSet> covered = new ArrayList<>();

  private ProbePlan(BitSet atEntry) {
    sites.add(null);
    covered.add(atEntry);
  }

  /** One probe, at the entry, for the whole method. */
  static ProbePlan whole(Blocks onDisk) {
    return new ProbePlan(onDisk.all());
  }

  /** A probe for each basic block of code that is as it is on disk. */
  static ProbePlan byBlock(Blocks code) {
    ProbePlan plan = new ProbePlan(code.blockFrom(0));
    for (int i = code.leaders.nextSetBit(0); i >= 0; i = code.leaders.nextSetBit(i + 1)) {
      plan.add(code, i, code.blockFrom(i));
    }
    return plan;
  }

  /** For code that another agent has rewritten: by block if that was JaCoCo, and else by line. */
  static ProbePlan ofRewritten(Blocks loaded, Blocks onDisk) {
    int[] matches = JacocoCode.match(loaded, onDisk);
    if (matches == null) {
      return byLine(loaded, onDisk);
    }
    ProbePlan plan = new ProbePlan(onDisk.blockFrom(0));
    for (int i = 0; i < matches.length; i++) {
      int leader = loaded.leaders.nextSetBit(i == 0 ? 0 : matches[i - 1] + 1);
      if (onDisk.unprobeable.get(i)) {
        plan.covered.get(0).or(onDisk.blockFrom(i));
      } else if (onDisk.leaders.get(i) || leader >= 0 && leader <= matches[i]) {
        plan.add(loaded, matches[i], onDisk.blockFrom(i));
      }
    }
    return plan;
  }

  /**
   * A probe wherever a line is entered, which stands for all of that line on disk. It takes the
   * whole method unless the two have the same lines.
   */
  static ProbePlan byLine(Blocks loaded, Blocks onDisk) {
    Map<Integer, BitSet> lines = new HashMap<>();
    for (int i = 0; i < onDisk.lines.size(); i++) {
      lines.putIfAbsent(onDisk.lines.get(i), new BitSet());
      lines.get(onDisk.lines.get(i)).set(i);
    }
    HashSet<Integer> loadedLines = new HashSet<>(loaded.lines);
    loadedLines.remove(0);
    BitSet lineless = lines.remove(0); // Such as Kotlin's checks of parameters.
    if (!loadedLines.equals(lines.keySet())) {
      return whole(onDisk);
    }
    ProbePlan plan = new ProbePlan(onDisk.blockFrom(0));
    if (lineless != null) {
      plan.covered.get(0).or(lineless);
    }
    for (int i = 0; i < loaded.lines.size(); i++) {
      int line = loaded.lines.get(i);
      if (line != 0 && (i == 0 || loaded.leaders.get(i) || loaded.lines.get(i - 1) != line)) {
        plan.add(loaded, i, lines.get(line));
      }
    }
    return plan;
  }

  private void add(Blocks loaded, int site, BitSet instructions) {
    if (loaded.unprobeable.get(site)) {
      covered.get(0).or(instructions);
    } else {
      sites.add(loaded.instructions.get(site));
      covered.add(instructions);
    }
  }
}
