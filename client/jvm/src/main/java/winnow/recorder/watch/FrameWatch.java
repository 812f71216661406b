package winnow.recorder.watch;

import java.util.Map;
import winnow.recorder.jvm.Habit;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.jvm.Platform;
import winnow.recorder.probe.Probes;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.Timeline;

/** Reads of stack frames, which make a test depend on names and lines. */
public final class FrameWatch implements Platform.FrameVisitor {
  private final Jvm jvm;
  private final Timeline timeline;

  public FrameWatch(Jvm jvm, Timeline timeline) {
    this.jvm = jvm;
    this.timeline = timeline;
  }

  /** Takes an array of frames, or a map with such values. */
  public void framesRead(Object frames) {
    if (!jvm.nearestCaller().has(Habit.DIAGNOSES)) {
      addAll(frames);
    }
  }

  /** How far the walk goes is not known, so every frame counts. */
  public void stackWalked() {
    if (!jvm.nearestCaller().has(Habit.DIAGNOSES)) {
      jvm.platform.walkStack(this);
    }
  }

  @Override
  public boolean visit(String className, String methodName, boolean isNative) {
    if (jvm.project.has(className)) {
      timeline.add(
          new Fact(Fact.Kind.FRAME, Probes.runningMethod()).type(className).member(methodName));
    }
    return true;
  }

  private void addAll(Object frames) {
    if (frames instanceof Map) {
      for (Object stack : ((Map<?, ?>) frames).values()) {
        addAll(stack);
      }
    } else if (frames != null) {
      for (StackTraceElement frame : (StackTraceElement[]) frames) {
        visit(frame.getClassName(), frame.getMethodName(), false);
      }
    }
  }
}
