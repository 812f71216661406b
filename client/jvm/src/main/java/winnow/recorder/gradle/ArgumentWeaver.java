package winnow.recorder.gradle;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes one method of Gradle's begin by replacing its first argument with the result of {@code
 * public static Object replace(Object...)} in another class, which has an Object for each argument.
 */
final class ArgumentWeaver implements ClassFileTransformer {
  private static final Type OBJECT = Type.getType(Object.class);

  private final Instrumentation instrumentation;
  private final String owner;
  private final String signature;
  private final String replacer;

  /** {@code signature} is the method's name and descriptor. Its parameters are all references. */
  ArgumentWeaver(Instrumentation instrumentation, String owner, String signature, Class<?> by) {
    this.instrumentation = instrumentation;
    this.owner = owner;
    this.signature = signature;
    replacer = Type.getInternalName(by);
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (!owner.equals(name)) {
      return null;
    }
    instrumentation.removeTransformer(this);
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(new Finder(writer), 0);
    return writer.toByteArray();
  }

  private final class Finder extends ClassVisitor {
    Finder(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String generic, String[] thrown) {
      MethodVisitor next = super.visitMethod(access, name, descriptor, generic, thrown);
      if (!signature.equals(name + descriptor)) {
        return next;
      }
      return new MethodVisitor(Opcodes.ASM9, next) {
        @Override
        public void visitCode() {
          super.visitCode();
          replace(mv, (access & Opcodes.ACC_STATIC) == 0 ? 1 : 0, descriptor);
        }
      };
    }
  }

  private void replace(MethodVisitor code, int firstSlot, String descriptor) {
    Type[] parameters = Type.getArgumentTypes(descriptor);
    Type[] objects = new Type[parameters.length];
    for (int i = 0; i < parameters.length; i++) {
      code.visitVarInsn(Opcodes.ALOAD, firstSlot + i);
      objects[i] = OBJECT;
    }
    String call = Type.getMethodDescriptor(OBJECT, objects);
    code.visitMethodInsn(Opcodes.INVOKESTATIC, replacer, "replace", call, false);
    code.visitTypeInsn(Opcodes.CHECKCAST, parameters[0].getInternalName());
    code.visitVarInsn(Opcodes.ASTORE, firstSlot);
  }
}
