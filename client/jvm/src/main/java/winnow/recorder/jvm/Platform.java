package winnow.recorder.jvm;

import java.lang.instrument.Instrumentation;

/** What Java 8 does in one way and later versions in another. */
public class Platform {
  /** Receives stack frames, innermost first. */
  public interface FrameVisitor {
    /** Returns whether to go on. */
    boolean visit(String className, String methodName, boolean isNative);
  }

  protected Platform() {}

  public static Platform current() throws ReflectiveOperationException {
    if (System.getProperty("java.specification.version").startsWith("1.")) {
      return new Platform();
    }
    return (Platform)
        Class.forName("winnow.recorder.jvm.ModularPlatform").getConstructor().newInstance();
  }

  public void walkStack(FrameVisitor visitor) {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (!visitor.visit(frame.getClassName(), frame.getMethodName(), frame.isNativeMethod())) {
        return;
      }
    }
  }

  /** Returns the JDK's Unsafe, having made its class accessible to the recorder alone. */
  protected Class<?> unsafeClass(Instrumentation instrumentation) throws ClassNotFoundException {
    return Class.forName("sun.misc.Unsafe");
  }
}
