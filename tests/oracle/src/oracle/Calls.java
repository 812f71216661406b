package oracle;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import oracle.execute.MethodName;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** The methods of some classes, and the signatures that each calls or makes a lambda of. */
final class Calls extends ClassVisitor {
  private final Map<MethodName, Set<String>> callees = new LinkedHashMap<>();
  private final Set<MethodName> entries = new HashSet<>();
  private String owner;

  Calls(Collection<byte[]> classes) {
    super(Opcodes.ASM9);
    for (byte[] bytes : classes) {
      ClassReader reader = new ClassReader(bytes);
      owner = reader.getClassName();
      reader.accept(this, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    }
  }

  Set<MethodName> methods() {
    return callees.keySet();
  }

  Set<String> calleesOf(MethodName method) {
    return callees.get(method);
  }

  /** Whether code outside these classes may enter the method. */
  boolean isEntry(MethodName method) {
    return entries.contains(method);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] thrown) {
    MethodName method = new MethodName(owner, name + descriptor);
    Set<String> called = new HashSet<>();
    callees.put(method, called);
    if ((access & Opcodes.ACC_PUBLIC) != 0 || name.equals("<clinit>")) {
      entries.add(method);
    }
    return new MethodVisitor(Opcodes.ASM9) {
      @Override
      public void visitMethodInsn(
          int opcode, String holder, String callee, String type, boolean isInterface) {
        called.add(callee + type);
      }

      @Override
      public void visitInvokeDynamicInsn(
          String callee, String type, Handle linker, Object... arguments) {
        for (Object argument : arguments) {
          if (argument instanceof Handle target) {
            called.add(target.getName() + target.getDesc());
          }
        }
      }
    };
  }
}
