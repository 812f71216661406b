package winnow.recorder.hook;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Puts the calls to {@link Hooks} into a class. Methods without a hook are copied unread. */
public final class HookWeaver extends ClassVisitor {
  private static final String HOOKS = Type.getInternalName(Hooks.class);
  private static final String FIRE = "(Ljava/lang/Object;Ljava/lang/Object;I)Ljava/lang/Object;";
  private static final int EXTRA_STACK = 6;

  private final List<Hook> hooks;
  private final Set<Hook> placed = new HashSet<>();
  private boolean hasFrames;

  private HookWeaver(ClassVisitor next, List<Hook> hooks) {
    super(Opcodes.ASM9, next);
    this.hooks = hooks;
  }

  /** Fails if an event has no site in this version of the class, and so would go unobserved. */
  public static byte[] weave(HookTable table, String className, byte[] bytes) {
    return weave(table, className, bytes, new HashSet<>());
  }

  /** Also adds the hooks that found a site to {@code placed}. */
  static byte[] weave(HookTable table, String className, byte[] bytes, Set<Hook> placed) {
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, 0);
    List<Hook> hooks = new ArrayList<>(table.of(className));
    hooks.addAll(table.of(HookTable.ANY_CLASS));
    HookWeaver weaver = new HookWeaver(writer, hooks);
    reader.accept(weaver, ClassReader.EXPAND_FRAMES);
    Set<Event> missing = new HashSet<>();
    for (Hook hook : hooks) {
      if (!hook.isOptional) {
        missing.add(hook.event);
      }
    }
    missing.removeAll(eventsOf(weaver.placed));
    if (!missing.isEmpty()) {
      throw new IllegalStateException("cannot observe " + missing + " in this " + className);
    }
    placed.addAll(weaver.placed);
    return writer.toByteArray();
  }

  static Set<Event> eventsOf(Iterable<Hook> hooks) {
    Set<Event> events = new HashSet<>();
    for (Hook hook : hooks) {
      events.add(hook.event);
    }
    return events;
  }

  @Override
  public void visit(
      int version, int access, String name, String generic, String parent, String[] interfaces) {
    hasFrames = (version & 0xFFFF) >= Opcodes.V1_6;
    super.visit(version, access, name, generic, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String generic, String[] exceptions) {
    List<Hook> matching = new ArrayList<>();
    for (Hook hook : hooks) {
      if (hook.method.equals(name) && descriptor.startsWith(hook.descriptor)) {
        matching.add(hook);
      }
    }
    MethodVisitor next = super.visitMethod(access, name, descriptor, generic, exceptions);
    return matching.isEmpty() ? next : new HookedMethod(next, access, descriptor, matching);
  }

  private final class HookedMethod extends MethodVisitor {
    private final boolean isStatic;
    private final Type[] parameters;
    private final Type result;
    private final List<Hook> matching;
    private final Label body = new Label();
    private Label earlyReturn;

    HookedMethod(MethodVisitor next, int access, String descriptor, List<Hook> matching) {
      super(Opcodes.ASM9, next);
      isStatic = (access & Opcodes.ACC_STATIC) != 0;
      parameters = Type.getArgumentTypes(descriptor);
      result = Type.getReturnType(descriptor);
      this.matching = matching;
    }

    @Override
    public void visitCode() {
      mv.visitCode();
      placed.addAll(matching);
      for (Hook hook : matching) {
        if (hook.moment == Hook.Moment.ENTRY) {
          report(hook);
        } else if (hook.moment == Hook.Moment.INSTEAD) {
          earlyReturn = new Label();
          load(hook.first);
          fire(hook, "fire");
          mv.visitInsn(Opcodes.DUP);
          mv.visitJumpInsn(Opcodes.IFNONNULL, earlyReturn);
          mv.visitInsn(Opcodes.POP);
        } else if (hook.moment == Hook.Moment.ENTRY_REPLACING) {
          load(hook.first);
          fire(hook, "fireForSecond");
          mv.visitTypeInsn(Opcodes.CHECKCAST, parameters[hook.second].getInternalName());
          mv.visitVarInsn(Opcodes.ASTORE, slotOf(hook.second));
        }
      }
      mv.visitLabel(body);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        for (Hook hook : matching) {
          if (hook.first == Hook.RESULT) {
            offerResult(hook);
          } else if (hook.moment == Hook.Moment.RETURN || hook.moment == Hook.Moment.EXIT) {
            report(hook);
          }
        }
      }
      mv.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      for (Hook hook : matching) {
        if (hook.moment == Hook.Moment.EXIT) {
          reportOnThrow(hook);
        }
      }
      if (earlyReturn != null) {
        returnTheAnswer();
      }
      mv.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
    }

    private void returnTheAnswer() {
      mv.visitLabel(earlyReturn);
      if (hasFrames) {
        mv.visitFrame(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Object"});
      }
      if (result.getSort() != Type.VOID) {
        mv.visitTypeInsn(Opcodes.CHECKCAST, result.getInternalName());
      }
      mv.visitInsn(result.getOpcode(Opcodes.IRETURN));
    }

    private void reportOnThrow(Hook hook) {
      Label handler = new Label();
      // Declared after the method's own handlers, so that they come first.
      mv.visitTryCatchBlock(body, handler, handler, null);
      mv.visitLabel(handler);
      if (hasFrames) {
        mv.visitFrame(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
      }
      mv.visitInsn(Opcodes.DUP);
      fire(hook, "fire");
      mv.visitInsn(Opcodes.POP);
      mv.visitInsn(Opcodes.ATHROW);
    }

    private void report(Hook hook) {
      load(hook.first);
      fire(hook, "fire");
      mv.visitInsn(Opcodes.POP);
    }

    private void offerResult(Hook hook) {
      box(result);
      fire(hook, "fireForFirst");
      if (result.getSort() == Type.BOOLEAN) {
        mv.visitTypeInsn(Opcodes.CHECKCAST, "java/lang/Boolean");
        mv.visitMethodInsn(
            Opcodes.INVOKEVIRTUAL, "java/lang/Boolean", "booleanValue", "()Z", false);
      } else {
        mv.visitTypeInsn(Opcodes.CHECKCAST, result.getInternalName());
      }
    }

    /** Expects the first value on the stack, and leaves the answer there. */
    private void fire(Hook hook, String entryPoint) {
      if (hook.second == Hook.LABEL) {
        mv.visitLdcInsn(hook.label);
      } else {
        load(hook.second);
      }
      mv.visitIntInsn(Opcodes.SIPUSH, hook.event.ordinal());
      mv.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, entryPoint, FIRE, false);
    }

    private void load(int value) {
      if (value == Hook.ARGUMENTS) {
        loadArguments();
      } else if (value == Hook.EVERYTHING) {
        loadEverything();
      } else if (value == Hook.THIS && !isStatic) {
        mv.visitVarInsn(Opcodes.ALOAD, 0);
      } else if (value >= 0 && value < parameters.length) {
        mv.visitVarInsn(parameters[value].getOpcode(Opcodes.ILOAD), slotOf(value));
        box(parameters[value]);
      } else {
        mv.visitInsn(Opcodes.ACONST_NULL);
      }
    }

    private void loadArguments() {
      mv.visitIntInsn(Opcodes.BIPUSH, parameters.length);
      mv.visitTypeInsn(Opcodes.ANEWARRAY, "java/lang/Object");
      for (int i = 0; i < parameters.length; i++) {
        store(i, i);
      }
    }

    private void loadEverything() {
      mv.visitIntInsn(Opcodes.SIPUSH, parameters.length + 1);
      mv.visitTypeInsn(Opcodes.ANEWARRAY, "java/lang/Object");
      if (!"<init>".equals(matching.get(0).method)) {
        store(0, Hook.THIS);
      }
      for (int i = 0; i < parameters.length; i++) {
        if (parameters[i].getSort() >= Type.ARRAY) {
          store(i + 1, i);
        }
      }
    }

    private void store(int index, int value) {
      mv.visitInsn(Opcodes.DUP);
      mv.visitIntInsn(Opcodes.SIPUSH, index);
      load(value);
      mv.visitInsn(Opcodes.AASTORE);
    }

    /** Hooks take no primitives but these. */
    private void box(Type type) {
      if (type.getSort() == Type.BOOLEAN || type.getSort() == Type.INT) {
        String wrapper = type.getSort() == Type.INT ? "java/lang/Integer" : "java/lang/Boolean";
        String descriptor = "(" + type.getDescriptor() + ")L" + wrapper + ";";
        mv.visitMethodInsn(Opcodes.INVOKESTATIC, wrapper, "valueOf", descriptor, false);
      }
    }

    private int slotOf(int parameter) {
      int slot = isStatic ? 0 : 1;
      for (int i = 0; i < parameter; i++) {
        slot += parameters[i].getSize();
      }
      return slot;
    }
  }
}
