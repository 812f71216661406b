package winnow.recorder.jvm;

import java.util.EnumSet;
import java.util.Set;

/** On whose behalf a hooked method of the JDK runs, as the stack tells. */
public final class Caller implements Platform.FrameVisitor {
  private final Project project;
  private final KnownLibraries libraries;
  private final boolean nearestOnly;
  private final Set<Habit> habits = EnumSet.noneOf(Habit.class);

  private int depth;
  private String nearest;
  private boolean isProject;
  private boolean isFromNativeCode;
  private boolean isJdkInitialising;
  private boolean isLoadingClass;

  Caller(Project project, KnownLibraries libraries, boolean nearestOnly) {
    this.project = project;
    this.libraries = libraries;
    this.nearestOnly = nearestOnly;
  }

  public boolean has(Habit habit) {
    return habits.contains(habit);
  }

  void forget(Habit habit) {
    habits.remove(habit);
  }

  /** The innermost class that is not the JDK's, or null. */
  public String nearest() {
    return nearest;
  }

  public boolean isProject() {
    return isProject;
  }

  public boolean isLibrary() {
    return nearest != null && !isProject;
  }

  /** Whether at most one method of the JDK lies between the hooked one and project code. */
  public boolean isDirect() {
    return depth <= 3;
  }

  /** Whether the hooked method was called by the JVM from within a native method. */
  public boolean isFromNativeCode() {
    return isFromNativeCode;
  }

  /** Whether a class initialiser of the JDK is at work, which no later test will run again. */
  public boolean isJdkInitialising() {
    return isJdkInitialising;
  }

  /** Whether one of the JDK's own loaders is at work, which reads a class only to define it. */
  public boolean isLoadingClass() {
    return isLoadingClass;
  }

  @Override
  public boolean visit(String className, String methodName, boolean isNative) {
    isFromNativeCode |= ++depth == 2 && isNative;
    if (project.has(className)) {
      isProject = nearest == null;
      nearest = isProject ? className : nearest;
      return false;
    }
    if (libraries.has(className, Habit.PASSES_ON_METHODS)) {
      return true;
    }
    noteHabits(className, methodName);
    if (nearest != null) {
      return true;
    }
    if (KnownLibraries.isJdk(className)) {
      isJdkInitialising |= "<clinit>".equals(methodName);
      isLoadingClass |= className.endsWith("ClassLoader") && "defineClass".equals(methodName);
      return true;
    }
    nearest = className;
    return !nearestOnly && !has(Habit.SERVES_THE_BUILD);
  }

  private void noteHabits(String className, String methodName) {
    for (KnownLibraries.Entry entry : libraries.entriesFor(className)) {
      if ((nearest == null || entry.habit.reachesThroughLibraries)
          && (entry.method == null || entry.method.equals(methodName))) {
        habits.add(entry.habit);
      }
    }
  }
}
