package winnow.recorder;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import winnow.recorder.execution.Calls;
import winnow.recorder.hook.HookTable;
import winnow.recorder.hook.HookWeaver;
import winnow.recorder.hook.Hooks;
import winnow.recorder.junit.Junit4;
import winnow.recorder.jvm.Guard;
import winnow.recorder.jvm.Platform;
import winnow.recorder.jvm.Project;
import winnow.recorder.trace.Upload;

/** Weaves hooks, and once there is a recorder probes too, into classes as the JVM loads them. */
final class Transformer implements ClassFileTransformer, Upload.Auditor {
  private final Instrumentation instrumentation;
  private final Set<String> woven = ConcurrentHashMap.newKeySet();

  /** Classes that were found in order, and that stay loaded in any case. */
  private Set<Class<?>> audited;

  private volatile HookTable hooks;
  private volatile Recorder recorder;

  Transformer(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
    hooks = HookTable.ofFramework();
    Guard.leave(Guard.enter());
  }

  /** Starts to observe, in the classes that are loaded already too. */
  void activate(Recorder active) throws ReflectiveOperationException, UnmodifiableClassException {
    hooks = HookTable.ofEverything(active.jvm.libraries, Platform.isJava8());
    audited = Collections.newSetFromMap(new IdentityHashMap<>());
    recorder = active;
    List<Class<?>> hooked = new ArrayList<>();
    List<Class<?>> unprobed = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (lacksHooks(type)) {
        hooked.add(type);
      } else if (lacksProbes(type)) {
        unprobed.add(type);
      } else if (runsTests(type) && !woven.contains(Project.internalName(type.getName()))) {
        hooked.add(type);
      }
    }
    probeLoaded(unprobed);
    retransform(hooked);
  }

  void deactivate() {
    recorder = null;
    audited = null;
  }

  /** The JVM offers no class to a transformer while that is at work, and hides its failures. */
  @Override
  public void audit() {
    recorder.refuseLeftovers();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (!audited.contains(type)) {
        audit(type);
      }
    }
  }

  private void audit(Class<?> type) {
    // Arrays and hidden classes, such as those of lambdas, have no class file.
    if (type.isArray() || type.getName().indexOf('/') >= 0) {
      return;
    }
    if (lacksProbes(type)) {
      recorder.prober.markOpaque(type.getName());
    } else if (lacksHooks(type)) {
      recorder.fail(new IllegalStateException("cannot observe " + type.getName()));
    } else if (type.getClassLoader() == null || recorder.jvm.isLasting(type)) {
      audited.add(type);
    }
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    Recorder active = recorder;
    if (name == null || !hooks.has(name) && (active == null || loader == null)) {
      return null;
    }
    Guard guard = Guard.enter();
    try {
      if (hooks.has(name)) {
        return weave(loader, name, bytes);
      }
      byte[] probed = observe(active, loader, name, bytes, redefined != null && guard != null);
      byte[] newest = probed == null ? bytes : probed;
      byte[] hooked = HookTable.mayRunTests(bytes) ? weave(loader, name, newest) : null;
      return hooked == null ? probed : hooked;
    } catch (Throwable e) {
      if (active != null) {
        active.fail(e);
      }
      return null;
    } finally {
      Guard.leave(guard);
    }
  }

  /** Returns a project class with its probes, or null. */
  private static byte[] observe(
      Recorder active, ClassLoader loader, String name, byte[] bytes, boolean isRedefined)
      throws IOException {
    if (!active.jvm.project.has(name)) {
      active.links.otherClassLoaded(loader, name, bytes);
      return null;
    }
    active.links.projectClassLoaded(name);
    if (isRedefined) {
      active.reflection.intercepted(name); // Another agent is at work, as for an inline mock.
    }
    return active.prober.instrument(loader, name, bytes);
  }

  /** Null if the class could not link against the hooks, as in a bundle of OSGi. */
  private byte[] weave(ClassLoader loader, String name, byte[] bytes) {
    try {
      if (loader != null && Class.forName(Hooks.class.getName(), false, loader) != Hooks.class) {
        return null;
      }
    } catch (ClassNotFoundException | LinkageError e) {
      return null;
    }
    byte[] hooked = HookWeaver.weave(hooks, name, bytes);
    woven.add(name);
    return hooked;
  }

  private static boolean runsTests(Class<?> type) {
    return type.getClassLoader() != null
        && !type.isInterface()
        && !type.isSynthetic()
        && (Calls.supertype(type, Junit4.RUNNER) != null
            || Calls.supertype(type, Junit4.JUNIT3_TEST) != null);
  }

  /** All at once if the JVM lets it, since each retransformation stops it and scans all code. */
  private void probeLoaded(List<Class<?>> types) throws ReflectiveOperationException {
    boolean areProbed = tryToRetransform(types);
    for (Class<?> type : types) {
      boolean isProbed = areProbed || tryToRetransform(Collections.singletonList(type));
      if (!isProbed || recorder.jvm.memory.isInitialised(type)) {
        recorder.prober.markOpaque(type.getName());
      }
    }
  }

  private void retransform(List<Class<?>> types) throws UnmodifiableClassException {
    if (!types.isEmpty()) { // Java 8 throws for none.
      instrumentation.retransformClasses(types.toArray(new Class<?>[0]));
    }
  }

  private boolean tryToRetransform(List<Class<?>> types) {
    try {
      retransform(types);
      return true;
    } catch (UnmodifiableClassException | LinkageError | InternalError e) {
      return false;
    }
  }

  private boolean lacksHooks(Class<?> type) {
    return hooks.has(type) && !woven.contains(Project.internalName(type.getName()));
  }

  private boolean lacksProbes(Class<?> type) {
    return recorder.jvm.project.has(type) && !recorder.prober.hasHandled(type.getName());
  }
}
