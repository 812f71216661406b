package winnow.recorder.jvm;

import java.lang.instrument.Instrumentation;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Java 9 and later. */
public final class ModularPlatform extends Platform {
  private static final boolean[] CLEAR = new boolean[1 << 12];
  private static final int NEARBY = 16;

  /** The recorder's own frames, and the few that most walks need. */
  private static final int USUAL_DEPTH = 16;

  private final StackWalker walker = StackWalker.getInstance(Set.of(), USUAL_DEPTH);

  @Override
  public void walkStack(FrameVisitor visitor) {
    walker.walk(
        new Function<Stream<StackWalker.StackFrame>, Void>() {
          @Override
          public Void apply(Stream<StackWalker.StackFrame> frames) {
            visit(frames.iterator(), visitor);
            return null;
          }
        });
  }

  /** A frame's method is dear to ask for, and its class is not. */
  private static void visit(Iterator<StackWalker.StackFrame> frames, FrameVisitor visitor) {
    boolean isOwn = true;
    while (frames.hasNext()) {
      StackWalker.StackFrame frame = frames.next();
      String className = frame.getClassName();
      isOwn = isOwn && className.startsWith(OWN_PACKAGES);
      if (!isOwn && !visitor.visit(className, frame.getMethodName(), frame.isNativeMethod())) {
        return;
      }
    }
  }

  @Override
  public int nextSet(boolean[] flags, int from, int end) {
    int near = Math.min(from + NEARBY, end);
    int start = super.nextSet(flags, from, near);
    if (start < near) {
      return start;
    }
    for (; start < end; start += CLEAR.length) {
      int size = Math.min(CLEAR.length, end - start);
      int offset = Arrays.mismatch(flags, start, start + size, CLEAR, 0, size);
      if (offset >= 0) {
        return start + offset;
      }
    }
    return end;
  }

  @Override
  protected Object unsafe(Instrumentation instrumentation) throws ReflectiveOperationException {
    Map<String, Set<Module>> exports = Map.of("jdk.internal.misc", Set.of(getClass().getModule()));
    instrumentation.redefineModule(
        Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
    return Class.forName("jdk.internal.misc.Unsafe").getMethod("getUnsafe").invoke(null);
  }
}
