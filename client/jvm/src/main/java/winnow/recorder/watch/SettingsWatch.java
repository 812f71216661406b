package winnow.recorder.watch;

import java.util.Objects;
import winnow.recorder.jvm.Caller;
import winnow.recorder.jvm.DontInline;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.jvm.Launch;
import winnow.recorder.probe.Probes;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.Timeline;

/** Environment variables and system properties as inputs. The daemon knows their first values. */
public final class SettingsWatch {
  private static final String PROPERTY = "the property ";

  private final Jvm jvm;
  private final Timeline timeline;
  private final Inputs inputs;
  private final Launch launch;

  public SettingsWatch(Jvm jvm, Timeline timeline, Inputs inputs, Launch launch) {
    this.jvm = jvm;
    this.timeline = timeline;
    this.inputs = inputs;
    this.launch = launch;
  }

  public void variableRead(Object key) {
    if (key instanceof String) {
      input(Fact.Kind.VARIABLE, (String) key);
    }
  }

  @DontInline
  public void propertyRead(Object key) {
    if (!(key instanceof String)) {
      return;
    }
    // Also if it was put back: a test that fails halfway leaves it set for those that follow.
    inputs.readOwn(PROPERTY + key);
    if (Objects.equals(System.getProperties().get(key), launch.property((String) key))) {
      input(Fact.Kind.PROPERTY, (String) key);
    }
  }

  public void propertyWritten(Object key) {
    if (key instanceof String) {
      inputs.written(PROPERTY + key);
    }
  }

  public void variablesWalked() {
    input(Fact.Kind.ALL_VARIABLES, null);
  }

  public void propertiesWalked() {
    input(Fact.Kind.ALL_PROPERTIES, null);
  }

  @DontInline
  private void input(Fact.Kind kind, String key) {
    Fact fact = new Fact(kind, Probes.runningMethod()).name(key);
    if (!timeline.isNoted(fact)) {
      Caller caller = jvm.nearestCaller();
      if (!Inputs.isTheBuilds(caller)) {
        inputs.add(fact, caller);
        KeptByJdk.note(caller, kind, key, null);
      }
    }
  }
}
