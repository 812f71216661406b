package winnow.recorder.probe;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Methods that need not move the cursor. Most calls at run time are to such. */
final class Leaves {
  /** Final classes whose methods, given primitives, reach no project code and no hook. */
  private static final String[] PLAIN_CLASSES = {
    "java/lang/String", "java/lang/Character", "java/lang/Math"
  };

  private Leaves() {}

  /** Whether it ends promptly, and neither a project method nor a hook can run below it. */
  static boolean isLeaf(ClassNode owner, MethodNode method) {
    if ("<clinit>".equals(method.name) || !method.tryCatchBlocks.isEmpty()) {
      return false;
    }
    Set<AbstractInsnNode> passed = new HashSet<>();
    for (AbstractInsnNode node : method.instructions) {
      int opcode = node.getOpcode();
      if (node instanceof LabelNode) {
        passed.add(node);
      } else if (!Collections.disjoint(passed, Blocks.targetsOf(node))
          || opcode == Opcodes.INVOKEDYNAMIC
          || opcode == Opcodes.MONITORENTER
          || mayInitialise(owner, node)
          || node instanceof MethodInsnNode && !isPlain((MethodInsnNode) node)) {
        return false;
      }
    }
    return true;
  }

  /** A library's initialiser, or a constant's bootstrap, may call back. */
  private static boolean mayInitialise(ClassNode owner, AbstractInsnNode node) {
    if (node.getOpcode() != Opcodes.GETSTATIC && node.getOpcode() != Opcodes.PUTSTATIC) {
      return node instanceof LdcInsnNode && ((LdcInsnNode) node).cst instanceof ConstantDynamic;
    }
    FieldInsnNode access = (FieldInsnNode) node;
    for (FieldNode field : owner.fields) {
      if (field.name.equals(access.name) && field.desc.equals(access.desc)) {
        return !owner.name.equals(access.owner);
      }
    }
    return true;
  }

  private static boolean isPlain(MethodInsnNode call) {
    if ("java/lang/Object".equals(call.owner)) {
      return "<init>".equals(call.name);
    }
    for (String name : PLAIN_CLASSES) {
      if (name.equals(call.owner)) {
        return !call.desc.contains("L") && !call.desc.contains("[");
      }
    }
    return false;
  }
}
