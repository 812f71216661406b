package winnow.recorder.watch;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import winnow.recorder.jvm.Caller;
import winnow.recorder.jvm.Habit;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.jvm.Platform;
import winnow.recorder.probe.Probes;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.Fact.Facet;
import winnow.recorder.trace.Fact.Reach;
import winnow.recorder.trace.Timeline;

/**
 * Reads of stack frames. A test that has a frame depends on its place and class, and on its method
 * and line once it asks for those.
 */
public final class FrameWatch implements Platform.FrameVisitor {
  private final Jvm jvm;
  private final Timeline timeline;

  /** The methods whose frames project code took, and may hand to an assertion. */
  private final Set<String> taken = ConcurrentHashMap.newKeySet();

  public FrameWatch(Jvm jvm, Timeline timeline) {
    this.jvm = jvm;
    this.timeline = timeline;
  }

  /** Takes an array of frames, or a map with such values. */
  public void framesRead(Object frames) {
    Caller caller = jvm.nearestCaller();
    if (!caller.has(Habit.DIAGNOSES)) {
      // Serialisation, and some libraries, get at a frame's fields without its methods.
      addAll(frames, caller.isProject() && caller.isDirect() ? Facet.NAME : Facet.NONE);
    }
  }

  public void partRead(StackTraceElement frame, Facet facet) {
    if (jvm.project.has(frame.getClassName())
        && (taken.contains(methodOf(frame)) || !jvm.nearestCaller().has(Habit.DIAGNOSES))) {
      add(frame.getClassName(), frame.getMethodName(), facet);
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
    add(className, methodName, Facet.NONE);
    return true;
  }

  private void add(String className, String methodName, Facet facet) {
    if (jvm.project.has(className)) {
      Fact frame = new Fact(Fact.Kind.FRAME, Probes.runningMethod()).type(className);
      timeline.add(frame.member(methodName).facet(facet, Reach.ALL));
    }
  }

  private static String methodOf(StackTraceElement frame) {
    return frame.getClassName() + '#' + frame.getMethodName();
  }

  private void addAll(Object frames, Facet facet) {
    if (frames instanceof Map) {
      for (Object stack : ((Map<?, ?>) frames).values()) {
        addAll(stack, facet);
      }
    } else if (frames != null) {
      for (StackTraceElement frame : (StackTraceElement[]) frames) {
        if (facet == Facet.NAME) {
          taken.add(methodOf(frame));
        }
        add(frame.getClassName(), frame.getMethodName(), facet);
      }
    }
  }
}
