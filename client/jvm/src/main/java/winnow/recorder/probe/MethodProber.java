package winnow.recorder.probe;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Puts the probes into one method. It adds at most two locals, and no member. */
final class MethodProber {
  private static final String PROBES = Type.getInternalName(Probes.class);
  private static final String FLAGS = Type.getInternalName(Flags.class);
  private static final String CURSOR = Type.getInternalName(Cursor.class);

  private final ClassNode owner;
  private final MethodNode method;
  private final int cursorSlot;
  private final int callerSlot;
  private final boolean isInitialiser;
  private final boolean isConstructor;
  private final boolean isLeaf;

  MethodProber(ClassNode owner, MethodNode method) {
    this.owner = owner;
    this.method = method;
    cursorSlot = method.maxLocals;
    callerSlot = cursorSlot + 1;
    isInitialiser = "<clinit>".equals(method.name);
    isConstructor = "<init>".equals(method.name);
    isLeaf = Leaves.isLeaf(owner, method);
  }

  /** Whether the probe after those of the plan fires when an exception leaves the method. */
  boolean seesUnwinding() {
    return !isConstructor && !isInitialiser;
  }

  void insert(ProbePlan plan, int firstProbe) {
    for (int i = 1; i < plan.sites.size(); i++) {
      insertProbe(plan.sites.get(i), firstProbe + i);
    }
    if (!isLeaf) {
      leaveOnReturn();
    }
    // No handler may cover a constructor's call to another, so its caller restores the cursor.
    if (!isConstructor) {
      leaveOnThrow(firstProbe + plan.sites.size());
    }
    method.instructions.insert(enter(firstProbe));
    method.maxLocals += isLeaf ? 0 : 2;
    method.maxStack = Math.max(method.maxStack, 1) + 3;
  }

  private void leaveOnReturn() {
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node instanceof FrameNode) {
        addCallerTo(((FrameNode) node).local);
      } else if (Blocks.isReturn(node)) {
        method.instructions.insertBefore(node, leave());
      }
    }
  }

  private static InsnList reach(int probe) {
    InsnList code = new InsnList();
    if (probe < Flags.PAGE_SIZE) {
      code.add(new FieldInsnNode(Opcodes.GETSTATIC, FLAGS, "FIRST", "[Z"));
      code.add(push(probe));
      code.add(new InsnNode(Opcodes.ICONST_1));
      code.add(new InsnNode(Opcodes.BASTORE));
    } else {
      code.add(push(probe));
      code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, FLAGS, "set", "(I)V", false));
    }
    return code;
  }

  private void insertProbe(AbstractInsnNode site, int probe) {
    InsnList code = reach(probe);
    if (site.getOpcode() == Opcodes.NEW) {
      code.add(relabel(site));
    }
    method.instructions.insertBefore(site, code);
  }

  /** Frames name an uninitialised object by the label of its `new`, which a probe would take. */
  private LabelNode relabel(AbstractInsnNode allocation) {
    LabelNode fresh = new LabelNode();
    AbstractInsnNode before = allocation.getPrevious();
    for (; before != null && before.getOpcode() < 0; before = before.getPrevious()) {
      for (AbstractInsnNode node : method.instructions) {
        if (node instanceof FrameNode && before instanceof LabelNode) {
          Collections.replaceAll(((FrameNode) node).local, before, fresh);
          Collections.replaceAll(((FrameNode) node).stack, before, fresh);
        }
      }
    }
    return fresh;
  }

  private InsnList enter(int entry) {
    InsnList code = new InsnList();
    if (isInitialiser) {
      code.add(new LdcInsnNode(owner.name));
    } else if (isConstructor || isStatic()) {
      code.add(new InsnNode(Opcodes.ACONST_NULL));
    } else {
      code.add(new VarInsnNode(Opcodes.ALOAD, 0));
    }
    code.add(push(entry));
    if (isLeaf) {
      code.add(call("visit", "(Ljava/lang/Object;I)V"));
      return code;
    }
    code.add(
        isInitialiser
            ? call("enterInitialiser", "(Ljava/lang/String;I)L" + CURSOR + ";")
            : call("enter", "(Ljava/lang/Object;I)L" + CURSOR + ";"));
    code.add(new InsnNode(Opcodes.DUP));
    code.add(new VarInsnNode(Opcodes.ASTORE, cursorSlot));
    code.add(new FieldInsnNode(Opcodes.GETFIELD, CURSOR, "caller", "I"));
    code.add(new VarInsnNode(Opcodes.ISTORE, callerSlot));
    return code;
  }

  private InsnList leave() {
    InsnList code = new InsnList();
    code.add(new VarInsnNode(Opcodes.ALOAD, cursorSlot));
    code.add(new VarInsnNode(Opcodes.ILOAD, callerSlot));
    code.add(
        isInitialiser
            ? call("leaveInitialiser", "(L" + CURSOR + ";I)V")
            : new FieldInsnNode(Opcodes.PUTFIELD, CURSOR, "entry", "I"));
    return code;
  }

  private void leaveOnThrow(int probe) {
    LabelNode start = new LabelNode();
    LabelNode handler = new LabelNode();
    List<Object> locals = unchangedParameters();
    if (!isLeaf) {
      addCallerTo(locals);
    }
    method.instructions.insert(start);
    method.instructions.add(handler);
    if ((owner.version & 0xFFFF) >= Opcodes.V1_6) {
      Object[] stack = {"java/lang/Throwable"};
      method.instructions.add(
          new FrameNode(Opcodes.F_NEW, locals.size(), locals.toArray(), 1, stack));
    }
    if (!isLeaf) {
      method.instructions.add(leave());
    }
    if (seesUnwinding()) {
      method.instructions.add(reach(probe));
    }
    method.instructions.add(new InsnNode(Opcodes.ATHROW));
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
  }

  /** A frame's locals for the parameters. Other agents expect to find them in every frame. */
  private List<Object> unchangedParameters() {
    List<Type> types = new ArrayList<>();
    if (!isStatic()) {
      types.add(Type.getObjectType(owner.name));
    }
    Collections.addAll(types, Type.getArgumentTypes(method.desc));
    BitSet lost = slotsNotAlwaysHeld(types);
    List<Object> locals = new ArrayList<>();
    int slot = 0;
    for (Type type : types) {
      if (lost.get(slot, slot + type.getSize()).isEmpty()) {
        locals.add(frameType(type));
      } else {
        locals.addAll(Collections.nCopies(type.getSize(), Opcodes.TOP));
      }
      slot += type.getSize();
    }
    return locals;
  }

  /** The slots that are stored to, or that some frame gives another type or none. */
  private BitSet slotsNotAlwaysHeld(List<Type> parameters) {
    BitSet lost = new BitSet();
    for (AbstractInsnNode node : method.instructions) {
      int opcode = node.getOpcode();
      if (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE) {
        int slot = ((VarInsnNode) node).var;
        lost.set(slot, slot + (opcode == Opcodes.LSTORE || opcode == Opcodes.DSTORE ? 2 : 1));
      } else if (node instanceof FrameNode) {
        List<Object> locals = ((FrameNode) node).local;
        int kept = 0;
        for (int i = 0; i < Math.min(parameters.size(), locals.size()); i++) {
          if (!frameType(parameters.get(i)).equals(locals.get(i))) {
            break;
          }
          kept += parameters.get(i).getSize();
        }
        lost.set(kept, Math.max(kept, cursorSlot));
      }
    }
    return lost;
  }

  private static Object frameType(Type type) {
    switch (type.getSort()) {
      case Type.OBJECT:
      case Type.ARRAY:
        return type.getInternalName();
      case Type.LONG:
        return Opcodes.LONG;
      case Type.DOUBLE:
        return Opcodes.DOUBLE;
      case Type.FLOAT:
        return Opcodes.FLOAT;
      default:
        return Opcodes.INTEGER;
    }
  }

  private void addCallerTo(List<Object> locals) {
    int slots = 0;
    for (Object local : locals) {
      slots += Opcodes.LONG.equals(local) || Opcodes.DOUBLE.equals(local) ? 2 : 1;
    }
    locals.addAll(Collections.nCopies(cursorSlot - slots, Opcodes.TOP));
    locals.add(CURSOR);
    locals.add(Opcodes.INTEGER);
  }

  private boolean isStatic() {
    return (method.access & Opcodes.ACC_STATIC) != 0;
  }

  private static AbstractInsnNode push(int value) {
    return value <= Short.MAX_VALUE
        ? new IntInsnNode(Opcodes.SIPUSH, value)
        : new LdcInsnNode(value);
  }

  private static AbstractInsnNode call(String name, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, PROBES, name, descriptor, false);
  }
}
