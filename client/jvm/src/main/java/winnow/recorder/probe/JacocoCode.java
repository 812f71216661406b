package winnow.recorder.probe;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds a method's own instructions in what JaCoCo made of it. That fetches an array of flags at
 * the entry and sets one here and there; to set one on a jump, it inverts the condition or adds a
 * target to the switch, and follows the flag with a goto.
 */
final class JacocoCode {
  private static final int FLAG_LENGTH = 4;

  private JacocoCode() {}

  /**
   * For each instruction on disk, its index in {@code loaded}; null unless all else is JaCoCo's.
   */
  static int[] match(Blocks loaded, Blocks onDisk) {
    List<Integer> rest = withoutFlags(loaded.instructions);
    List<AbstractInsnNode> code = new ArrayList<>();
    for (int index : rest) {
      code.add(loaded.instructions.get(index));
    }
    int[] matches = new int[onDisk.instructions.size()];
    int next = 0;
    for (int i = 0; i < matches.length; i++) {
      next += Math.max(0, gotosAt(code, next) - gotosAt(onDisk.instructions, i));
      if (next == code.size() || !isSame(code.get(next), onDisk.instructions.get(i))) {
        return null;
      }
      matches[i] = rest.get(next++);
    }
    return next + gotosAt(code, next) == code.size() ? matches : null;
  }

  /** Empty if the code does not begin as JaCoCo's does. */
  private static List<Integer> withoutFlags(List<AbstractInsnNode> code) {
    List<Integer> rest = new ArrayList<>();
    int store = lengthOfFetch(code.get(0));
    if (store == 0 || store >= code.size() || code.get(store).getOpcode() != Opcodes.ASTORE) {
      return rest;
    }
    int array = ((VarInsnNode) code.get(store)).var;
    for (int i = store + 1; i < code.size(); i++) {
      if (setsFlag(code, i, array)) {
        i += FLAG_LENGTH - 1;
      } else {
        rest.add(i);
      }
    }
    return rest;
  }

  private static int lengthOfFetch(AbstractInsnNode first) {
    if (first instanceof MethodInsnNode) {
      return "$jacocoInit".equals(((MethodInsnNode) first).name) ? 1 : 0;
    }
    Object constant = first instanceof LdcInsnNode ? ((LdcInsnNode) first).cst : null;
    return constant instanceof ConstantDynamic
            && "$jacocoData".equals(((ConstantDynamic) constant).getName())
        ? 2
        : 0;
  }

  private static boolean setsFlag(List<AbstractInsnNode> code, int start, int array) {
    return start + FLAG_LENGTH <= code.size()
        && code.get(start).getOpcode() == Opcodes.ALOAD
        && ((VarInsnNode) code.get(start)).var == array
        && code.get(start + FLAG_LENGTH - 1).getOpcode() == Opcodes.BASTORE;
  }

  private static int gotosAt(List<AbstractInsnNode> code, int start) {
    int end = start;
    while (end < code.size() && code.get(end).getOpcode() == Opcodes.GOTO) {
      end++;
    }
    return end - start;
  }

  private static boolean isSame(AbstractInsnNode loaded, AbstractInsnNode onDisk) {
    return loaded.getOpcode() == onDisk.getOpcode()
        || loaded.getOpcode() == inverse(onDisk.getOpcode());
  }

  /** Conditions come in pairs. Any other opcode is returned as it is. */
  private static int inverse(int opcode) {
    if (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IF_ACMPNE) {
      return Opcodes.IFEQ + ((opcode - Opcodes.IFEQ) ^ 1);
    }
    return opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL ? opcode ^ 1 : opcode;
  }
}
