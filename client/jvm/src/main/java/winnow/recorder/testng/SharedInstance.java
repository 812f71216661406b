package winnow.recorder.testng;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import winnow.recorder.jvm.Habit;
import winnow.recorder.jvm.Jvm;

/**
 * Whether one test can leave something for the next in the instance that TestNG gives them all. It
 * cannot if each field is a constant or a logger, or is assigned anew before every test.
 */
final class SharedInstance {
  private final List<ClassNode> levels = new ArrayList<>();

  /** The names of the fields that may still carry state. */
  private final Set<String> carriers = new HashSet<>();

  private SharedInstance() {}

  /** {@code setUps} are the methods that run before each test. */
  static boolean carriesState(Class<?> type, List<Method> setUps, Jvm jvm) {
    SharedInstance instance = new SharedInstance();
    try {
      for (Class<?> level = type; level != Object.class; level = level.getSuperclass()) {
        if (!jvm.project.has(level) || !instance.addLevel(level, jvm)) {
          return true;
        }
      }
    } catch (IOException | IllegalArgumentException unreadable) {
      return true;
    }
    for (Method setUp : setUps) {
      instance.follow(instance.find(setUp));
    }
    return !instance.carriers.isEmpty();
  }

  /** Returns false if one field hides another, so that names do not tell them apart. */
  private boolean addLevel(Class<?> type, Jvm jvm) throws IOException {
    ClassNode level = new ClassNode();
    new ClassReader(jvm.project.read(type.getName()))
        .accept(level, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    levels.add(level);
    for (FieldNode field : level.fields) {
      if ((field.access & Opcodes.ACC_STATIC) == 0
          && !isConstant(field, jvm)
          && !carriers.add(field.name)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isConstant(FieldNode field, Jvm jvm) {
    Type type = Type.getType(field.desc);
    return (field.access & Opcodes.ACC_FINAL) != 0
        && (type.getSort() < Type.ARRAY
            || type.getClassName().equals("java.lang.String")
            || jvm.libraries.has(type.getClassName(), Habit.LOGS));
  }

  /** The body that a call runs; an empty one for a method of an interface. */
  private MethodNode find(Method method) {
    for (ClassNode level : levels) {
      for (MethodNode each : level.methods) {
        if (each.name.equals(method.getName())
            && each.desc.equals(Type.getMethodDescriptor(method))) {
          return each;
        }
      }
    }
    return new MethodNode();
  }

  /** Goes on until the first branch, or until an old value could be read. */
  private void follow(MethodNode setUp) {
    if (!alwaysRuns(setUp)) {
      return;
    }
    int loadsOfThis = 0;
    for (AbstractInsnNode step : setUp.instructions) {
      int opcode = step.getOpcode();
      if (step instanceof JumpInsnNode
          || opcode == Opcodes.TABLESWITCH
          || opcode == Opcodes.LOOKUPSWITCH
          || opcode == Opcodes.GETFIELD && carriers.contains(((FieldInsnNode) step).name)) {
        return;
      }
      if (opcode == Opcodes.ALOAD && ((VarInsnNode) step).var == 0) {
        loadsOfThis += step.getNext().getOpcode() == Opcodes.GETFIELD ? 0 : 1;
      } else if (opcode == Opcodes.PUTFIELD && isLevel(((FieldInsnNode) step).owner)) {
        // Any other load has handed the instance to code that may read it.
        if (loadsOfThis != 1) {
          return;
        }
        loadsOfThis = 0;
        carriers.remove(((FieldInsnNode) step).name);
      }
    }
  }

  private static boolean alwaysRuns(MethodNode setUp) {
    if (setUp.visibleAnnotations == null
        || !setUp.tryCatchBlocks.isEmpty()
        || (setUp.access & Opcodes.ACC_STATIC) != 0) {
      return false;
    }
    for (AnnotationNode annotation : setUp.visibleAnnotations) {
      if (annotation.values != null && annotation.values.contains("onlyForGroups")) {
        return false;
      }
    }
    return true;
  }

  private boolean isLevel(String name) {
    for (ClassNode level : levels) {
      if (level.name.equals(name)) {
        return true;
      }
    }
    return false;
  }
}
