package winnow.recorder.jvm;

import java.io.IOException;
import java.lang.instrument.Instrumentation;

/** The test JVM, as every part of the recorder sees it. */
public final class Jvm {
  public final Project project;
  public final KnownLibraries libraries = new KnownLibraries();
  public final Platform platform = Platform.current();
  public final Memory memory;

  private final ClassLoader systemLoader = ClassLoader.getSystemClassLoader();
  private final ClassLoader testLoader = Thread.currentThread().getContextClassLoader();
  private final ClassContext context = ClassContext.ifCheap();
  private volatile boolean testsDriveFramework;

  public Jvm(Project project, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    this.project = project;
    memory = new Memory(platform, instrumentation);
  }

  /** While a test has a launcher of its own, what the framework finds and sees is that test's. */
  public void setTestsDriveFramework(boolean drive) {
    testsDriveFramework = drive;
  }

  /** Whether a class stays loaded in any case, so that keeping it does no harm. */
  public boolean isLasting(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == testLoader || loader == systemLoader;
  }

  /** Walks the stack as far as project code. */
  public Caller caller() {
    return walk(false);
  }

  /** Walks only to the first frame outside the JDK, which is much cheaper. */
  public Caller nearestCaller() {
    return walk(true);
  }

  /** If true, so is {@code nearestCaller().has(LOOKS_AT_TESTS)}. It is much cheaper than that. */
  public boolean isPlainlyCalledByFramework() {
    String nearest = context == null || testsDriveFramework ? null : context.nearest();
    return nearest != null
        && libraries.has(nearest, Habit.LOOKS_AT_TESTS)
        && !libraries.has(nearest, Habit.PASSES_ON_METHODS)
        && !project.has(nearest);
  }

  @DontInline
  private Caller walk(boolean nearestOnly) {
    Caller caller = new Caller(project, libraries, nearestOnly);
    platform.walkStack(caller);
    if (testsDriveFramework) {
      caller.forget(Habit.SCANS_FOR_TESTS);
      caller.forget(Habit.LOOKS_AT_TESTS);
    }
    return caller;
  }
}
