package winnow.recorder.jvm;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;

/** What Java 8 does in one way and later versions in another. */
public class Platform {
  /** Receives stack frames, innermost first, from the one that called into the recorder. */
  public interface FrameVisitor {
    /** Returns whether to go on. */
    boolean visit(String className, String methodName, boolean isNative);
  }

  static final String OWN_PACKAGES = "winnow.recorder.";

  protected Platform() {}

  public static boolean isJava8() {
    return System.getProperty("java.specification.version").startsWith("1.");
  }

  public static Platform current() throws ReflectiveOperationException {
    if (isJava8()) {
      return new Platform();
    }
    return (Platform)
        Class.forName("winnow.recorder.jvm.ModularPlatform").getConstructor().newInstance();
  }

  public void walkStack(FrameVisitor visitor) {
    boolean isOwn = true;
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String className = frame.getClassName();
      isOwn &= className.startsWith(OWN_PACKAGES);
      if (!isOwn && !visitor.visit(className, frame.getMethodName(), frame.isNativeMethod())) {
        return;
      }
    }
  }

  /** The first index from {@code from} on whose flag is set, or {@code end}. */
  public int nextSet(boolean[] flags, int from, int end) {
    int next = from;
    while (next < end && !flags[next]) {
      next++;
    }
    return next;
  }

  /** Returns the JDK's Unsafe, having made its class accessible to the recorder alone. */
  protected Object unsafe(Instrumentation instrumentation) throws ReflectiveOperationException {
    // Java 8 hides getUnsafe() from reflection.
    Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    return instance.get(null);
  }
}
