package oracle.execute;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Adds {@link Probes} to a class. The prover sees the class without them. */
final class Instrumenter extends ClassReader {
  private static final String PROBES = Type.getInternalName(Probes.class);

  private final List<Place> places;
  private Rewriter rewriter;

  private Instrumenter(byte[] bytes, List<Place> places) {
    super(bytes);
    this.places = places;
  }

  /** Each place is known to the probes by its index. */
  static byte[] instrument(byte[] bytes, List<Place> places) {
    return new Instrumenter(bytes, places).rewrite();
  }

  private byte[] rewrite() {
    ClassWriter writer = new ClassWriter(this, 0);
    accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
            rewriter = new Rewriter(next, new MethodName(getClassName(), name + descriptor));
            return rewriter;
          }
        },
        SKIP_DEBUG);
    return writer.toByteArray();
  }

  @Override
  protected void readBytecodeInstructionOffset(int pc) {
    rewriter.pc = pc;
  }

  private final class Rewriter extends MethodVisitor {
    private final Map<Integer, Integer> probeAt = new HashMap<>();
    private final Set<Label> passed = new HashSet<>();
    // Frames name an unconstructed object by the label of its `new`, which a probe displaces.
    private final Map<Object, Object> displaced = new HashMap<>();
    private Label label;
    private int labelPc = -1;
    private int pc;

    Rewriter(MethodVisitor next, MethodName method) {
      super(Opcodes.ASM9, next);
      for (int i = 0; i < places.size(); i++) {
        if (places.get(i).method().equals(method)) {
          probeAt.put(places.get(i).pc(), i);
        }
      }
    }

    private void probe() {
      Integer index = probeAt.remove(pc);
      if (index != null) {
        super.visitIntInsn(Opcodes.SIPUSH, index);
        super.visitMethodInsn(Opcodes.INVOKESTATIC, PROBES, "reach", "(I)V", false);
      }
    }

    private Object[] relabel(Object[] types) {
      Object[] copy = types.clone();
      for (int i = 0; i < copy.length; i++) {
        copy[i] = displaced.getOrDefault(copy[i], copy[i]);
      }
      return copy;
    }

    @Override
    public void visitLabel(Label here) {
      label = here;
      labelPc = pc;
      passed.add(here);
      super.visitLabel(here);
    }

    @Override
    public void visitFrame(int type, int localCount, Object[] locals, int height, Object[] stack) {
      super.visitFrame(type, localCount, relabel(locals), height, relabel(stack));
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      probe();
      if (opcode == Opcodes.NEW && labelPc == pc) {
        Label moved = new Label();
        displaced.put(label, moved);
        super.visitLabel(moved);
      }
      super.visitTypeInsn(opcode, type);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
      probe();
      if (passed.contains(target)) {
        super.visitMethodInsn(Opcodes.INVOKESTATIC, PROBES, "turn", "()V", false);
      }
      super.visitJumpInsn(opcode, target);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
      if (!probeAt.isEmpty()) {
        throw new IllegalArgumentException("no instruction starts at pc " + probeAt.keySet());
      }
      super.visitMaxs(stack + 1, locals);
    }

    @Override
    public void visitInsn(int opcode) {
      probe();
      super.visitInsn(opcode);
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      probe();
      super.visitIntInsn(opcode, operand);
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
      probe();
      super.visitVarInsn(opcode, slot);
    }

    @Override
    public void visitIincInsn(int slot, int increment) {
      probe();
      super.visitIincInsn(slot, increment);
    }

    @Override
    public void visitLdcInsn(Object value) {
      probe();
      super.visitLdcInsn(value);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String type) {
      probe();
      super.visitFieldInsn(opcode, owner, name, type);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String type, boolean isInterface) {
      probe();
      super.visitMethodInsn(opcode, owner, name, type, isInterface);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String type, Handle linker, Object... arguments) {
      probe();
      super.visitInvokeDynamicInsn(name, type, linker, arguments);
    }

    @Override
    public void visitTableSwitchInsn(int low, int high, Label other, Label... targets) {
      probe();
      super.visitTableSwitchInsn(low, high, other, targets);
    }

    @Override
    public void visitLookupSwitchInsn(Label other, int[] keys, Label[] targets) {
      probe();
      super.visitLookupSwitchInsn(other, keys, targets);
    }

    @Override
    public void visitMultiANewArrayInsn(String type, int dimensions) {
      probe();
      super.visitMultiANewArrayInsn(type, dimensions);
    }
  }
}
