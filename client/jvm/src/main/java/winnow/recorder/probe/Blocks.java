package winnow.recorder.probe;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** A method's real instructions, numbered from 0, with their lines and basic blocks. */
final class Blocks {
  final List<AbstractInsnNode> instructions = new ArrayList<>();

  /** 0 where there is none. */
  final List<Integer> lines = new ArrayList<>();

  /** The instructions that can be reached other than from the one before. */
  final BitSet leaders = new BitSet();

  /** Handlers that cover themselves, where a probe that threw would loop for ever. */
  final BitSet unprobeable = new BitSet();

  private final Map<LabelNode, Integer> labels = new HashMap<>();

  Blocks(MethodNode method) {
    int line = 0;
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LabelNode) {
        labels.put((LabelNode) node, instructions.size());
      } else if (node instanceof LineNumberNode) {
        line = ((LineNumberNode) node).line;
      } else if (node.getOpcode() >= 0) {
        instructions.add(node);
        lines.add(line);
      }
    }
    for (int i = 0; i < instructions.size(); i++) {
      markSuccessors(i);
    }
    for (TryCatchBlockNode handler : method.tryCatchBlocks) {
      int target = labels.get(handler.handler);
      leaders.set(target);
      if (labels.get(handler.start) <= target && target < labels.get(handler.end)) {
        unprobeable.set(target);
      }
    }
    leaders.clear(instructions.size());
  }

  /** The instructions from {@code start} to the end of its block. */
  BitSet blockFrom(int start) {
    int end = leaders.nextSetBit(start + 1);
    BitSet block = new BitSet();
    block.set(start, end < 0 ? instructions.size() : end);
    return block;
  }

  BitSet all() {
    BitSet all = new BitSet();
    all.set(0, instructions.size());
    return all;
  }

  /** Where a jump or switch may go. */
  static List<LabelNode> targetsOf(AbstractInsnNode node) {
    if (node instanceof JumpInsnNode) {
      return Collections.singletonList(((JumpInsnNode) node).label);
    }
    if (node instanceof TableSwitchInsnNode) {
      return with(((TableSwitchInsnNode) node).labels, ((TableSwitchInsnNode) node).dflt);
    }
    if (node instanceof LookupSwitchInsnNode) {
      return with(((LookupSwitchInsnNode) node).labels, ((LookupSwitchInsnNode) node).dflt);
    }
    return Collections.emptyList();
  }

  private static List<LabelNode> with(List<LabelNode> cases, LabelNode otherwise) {
    List<LabelNode> all = new ArrayList<>(cases);
    all.add(otherwise);
    return all;
  }

  private void markSuccessors(int index) {
    AbstractInsnNode node = instructions.get(index);
    List<LabelNode> targets = targetsOf(node);
    for (LabelNode target : targets) {
      leaders.set(labels.get(target));
    }
    if (!targets.isEmpty() || isReturn(node) || node.getOpcode() == Opcodes.ATHROW) {
      leaders.set(index + 1);
    }
  }

  static boolean isReturn(AbstractInsnNode node) {
    return node.getOpcode() >= Opcodes.IRETURN && node.getOpcode() <= Opcodes.RETURN;
  }
}
