package winnow.recorder.probe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A class as a tree, with the bytecode offsets that ASM's tree leaves out. */
final class ParsedClass extends ClassNode {
  final ClassReader reader;

  private final Map<String, MethodNode> byName = new HashMap<>();
  private final Map<MethodNode, List<Integer>> offsets = new HashMap<>();
  private List<Integer> current;

  ParsedClass(byte[] bytes) {
    super(Opcodes.ASM9);
    reader =
        new ClassReader(bytes) {
          @Override
          protected void readBytecodeInstructionOffset(int offset) {
            current.add(offset);
          }
        };
    reader.accept(this, ClassReader.EXPAND_FRAMES);
  }

  @Override
  public MethodVisitor visitMethod(
      int flags, String methodName, String descriptor, String generic, String[] exceptions) {
    MethodNode method =
        (MethodNode) super.visitMethod(flags, methodName, descriptor, generic, exceptions);
    current = new ArrayList<>();
    offsets.put(method, current);
    byName.put(methodName + descriptor, method);
    return method;
  }

  /** The method of this class with the same name and descriptor, or null. */
  MethodNode counterpart(MethodNode method) {
    return byName.get(method.name + method.desc);
  }

  List<Integer> offsets(MethodNode method) {
    return offsets.get(method);
  }
}
