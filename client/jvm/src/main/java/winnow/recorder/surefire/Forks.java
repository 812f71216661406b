package winnow.recorder.surefire;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.WeakHashMap;
import winnow.recorder.jvm.Launch;
import winnow.recorder.link.Daemon;
import winnow.recorder.link.ProtoReader;
import winnow.recorder.link.ProtoWriter;
import winnow.recorder.link.RunFolder;

/**
 * In Maven's own JVM, keeps from Surefire's forks the classes whose tests they would all skip. It
 * only saves time, so whatever goes wrong leaves the forks their classes, and is not reported.
 */
public final class Forks {
  /** The user's switch: a system property for the tests. */
  private static final String ALWAYS_FORK = "winnow.alwaysFork";

  /** By ForkStarter. */
  private static final Map<Object, Forks> UNDER_WAY =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final RunFolder run;
  private final String token;

  /** Those that the forks get. */
  private final Set<String> classes;

  private final int skippedCount;

  private Forks(RunFolder run, String token, Set<String> classes, int skippedCount) {
    this.run = run;
    this.token = token;
    this.classes = classes;
    this.skippedCount = skippedCount;
  }

  /** Takes a ForkStarter, its properties and its classes. Returns fewer classes, or null. */
  public static Object begin(String runFolder, Object[] call) {
    try {
      return begin(new RunFolder(runFolder), call[0], (Properties) call[1], call[2]);
    } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
      return null;
    }
  }

  private static Object begin(RunFolder run, Object starter, Properties properties, Object scan)
      throws IOException, ReflectiveOperationException {
    String alwaysFork = properties.getProperty(ALWAYS_FORK, "false");
    if (!"false".equals(alwaysFork) || run.whyAll() != null || !SkipReports.canStandIn(starter)) {
      return null;
    }
    ProtoWriter request = ForkSettings.describe(starter, properties, run.path());
    if (request == null) {
      return null;
    }
    Set<String> classes = new LinkedHashSet<>();
    for (Object name : (List<?>) Internals.call(scan, "getClasses")) {
      classes.add((String) name);
    }
    ProtoReader advice;
    try (Daemon daemon = new Daemon(run)) {
      advice = daemon.adviseOnForks(request.texts(7, classes));
    }
    properties.setProperty(Launch.FORK_TOKEN, advice.text(1));
    List<ProtoReader> idle = advice.messages(2);
    for (ProtoReader each : idle) {
      classes.remove(each.text(1));
    }
    Object fewer = scan.getClass().getConstructor(List.class).newInstance(new ArrayList<>(classes));
    int skipped = idle.isEmpty() ? 0 : new SkipReports(starter).write(idle);
    UNDER_WAY.put(starter, new Forks(run, advice.text(1), classes, skipped));
    return fewer;
  }

  /** Returns the RunResult of no fork at all, or null if some must start. */
  public static Object resultInstead(Object starter) throws ReflectiveOperationException {
    Forks forks = UNDER_WAY.get(starter);
    boolean isNeedless = forks != null && forks.classes.isEmpty() && forks.skippedCount > 0;
    return isNeedless ? onlySkipped(starter, 0) : null;
  }

  /** Returns {@code result} with the tests that no fork got, which failIfNoTests must count. */
  public static Object end(Object starter, Object result) throws ReflectiveOperationException {
    Forks forks = UNDER_WAY.remove(starter);
    if (forks == null || result == null) {
      return null;
    }
    if (!forks.classes.isEmpty() && !(Boolean) Internals.call(result, "isFailureOrTimeout")) {
      forks.tellOfEnd(!(Boolean) Internals.call(result, "isErrorFree"));
    }
    return forks.skippedCount == 0
        ? null
        : Internals.call(result, "aggregate", onlySkipped(starter, forks.skippedCount));
  }

  private void tellOfEnd(boolean hasFailures) {
    try (Daemon daemon = new Daemon(run)) {
      daemon.endForks(new ProtoWriter().text(2, token).texts(3, classes).flag(4, hasFailures));
    } catch (IOException expected) {
      // The next run's forks get these classes again.
    }
  }

  private static Object onlySkipped(Object starter, int count) throws ReflectiveOperationException {
    return Internals.method(starter, "run", 2)
        .getReturnType()
        .getConstructor(int.class, int.class, int.class, int.class)
        .newInstance(count, 0, 0, count);
  }
}
