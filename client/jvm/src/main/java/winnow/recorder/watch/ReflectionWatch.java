package winnow.recorder.watch;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import winnow.recorder.jvm.Caller;
import winnow.recorder.jvm.DontInline;
import winnow.recorder.jvm.Habit;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.jvm.Project;
import winnow.recorder.probe.ClassProber;
import winnow.recorder.probe.Probes;
import winnow.recorder.state.StaticFields;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.Fact.Facet;
import winnow.recorder.trace.Fact.Reach;
import winnow.recorder.trace.Timeline;

/** Reflection on project classes, by any code. */
public final class ReflectionWatch {
  private final Jvm jvm;
  private final Timeline timeline;
  private final Inputs inputs;
  private final ClassProber prober;
  private final StaticFields statics;
  private final ClassLoader testLoader = Thread.currentThread().getContextClassLoader();

  /** Test classes, with their supertypes and enclosing classes. */
  private final Set<String> testClasses = ConcurrentHashMap.newKeySet();

  private final Set<String> interceptedClasses = ConcurrentHashMap.newKeySet();
  private final Set<Class<?>> strangers = ConcurrentHashMap.newKeySet();

  public ReflectionWatch(
      Jvm jvm, Timeline timeline, Inputs inputs, ClassProber prober, StaticFields statics) {
    this.jvm = jvm;
    this.timeline = timeline;
    this.inputs = inputs;
    this.prober = prober;
    this.statics = statics;
  }

  public void addTestClass(Class<?> type) {
    if (type != null && jvm.project.has(type) && testClasses.add(type.getName())) {
      addTestClass(type.getSuperclass());
      addTestClass(type.getEnclosingClass());
      for (Class<?> implemented : type.getInterfaces()) {
        addTestClass(implemented);
      }
    }
  }

  /** Whether an earlier look has shown that no look at the class matters. It calls no hook. */
  public boolean isKnownStranger(Class<?> type) {
    return strangers.contains(type);
  }

  /** {@code member} is null for all of the facet. */
  @DontInline
  public void seen(Class<?> type, Facet facet, Reach reach, Object member) {
    Class<?> element = elementOf(type);
    String memberName = member instanceof String ? (String) member : null;
    if (jvm.project.has(element)) {
      Facet exact = facet == Facet.METHODS ? facetOfMethod(memberName) : facet;
      seen(element.getName(), exact, reach, memberName);
    } else if (!element.isSynthetic()) {
      if (jvm.isLasting(type)) {
        strangers.add(type);
      }
    } else if (facet == Facet.NAME) {
      // A lambda's class is named after the class that makes it.
      int end = element.getName().indexOf("$$Lambda");
      if (end > 0 && jvm.project.has(element.getName().substring(0, end))) {
        seen(element.getName().substring(0, end), facet, reach, null);
      }
    }
  }

  @DontInline
  private void seen(String name, Facet facet, Reach reach, String memberName) {
    if (mayBeFrameworksOwn(name) && jvm.isPlainlyCalledByFramework()) {
      return;
    }
    Fact asked = look(Probes.runningMethod(), name, facet, reach).member(memberName);
    if (timeline.isNoted(asked)) {
      return;
    }
    Caller caller = jvm.nearestCaller();
    if (caller.has(Habit.LINKS)
        || facet == Facet.NAME && caller.has(Habit.LOGS)
        || isFrameworksOwn(caller, name)) {
      return;
    }
    boolean listsMethods = facet == Facet.METHODS && memberName == null;
    if (listsMethods && reach == Reach.ALL && ignoresPlainPrivateMethods(caller)) {
      timeline.trace.look(look(0, name, facet, Reach.NOT_PLAIN_PRIVATE));
    } else {
      timeline.trace.look(look(0, name, facet, reach).member(memberName));
      // Whoever lists methods next may do so to intercept them.
      if (!listsMethods || interceptedClasses.contains(name)) {
        timeline.markNoted(asked);
      }
    }
    if (listsMethods && !interceptedClasses.contains(name) && jvm.caller().has(Habit.INTERCEPTS)) {
      interceptedClasses.add(name);
      timeline.trace.look(look(0, name, Facet.INTERCEPTED, Reach.NOT_PLAIN_PRIVATE));
    }
    add(Fact.Kind.USE, name);
  }

  private static boolean ignoresPlainPrivateMethods(Caller caller) {
    return caller.has(Habit.IGNORES_PLAIN_PRIVATE_METHODS)
        && !caller.has(Habit.HEEDS_PRIVATE_METHODS);
  }

  /** Of the methods that were listed, those whose names fit the pattern count, private or not. */
  void namesSeen(Class<?> type, String pattern) {
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      if (jvm.project.has(level)) {
        timeline.trace.look(look(0, level.getName(), Facet.METHODS, Reach.ALL).member(pattern));
        return;
      }
    }
  }

  static Facet facetOfMethod(String name) {
    return "<init>".equals(name) ? Facet.CONSTRUCTORS : Facet.METHODS;
  }

  /** Another agent rewrites the class. An unknown one may intercept private methods too. */
  public void intercepted(String className) {
    Reach reach = jvm.caller().has(Habit.INTERCEPTS) ? Reach.NOT_PLAIN_PRIVATE : Reach.ALL;
    timeline.trace.look(look(0, className, Facet.INTERCEPTED, reach));
  }

  /** The JDK is about to hand out or serialise instances, from a cache of its own. */
  public void instanceHandled(Class<?> type) {
    if (jvm.project.has(elementOf(type))) {
      add(Fact.Kind.HOLD, elementOf(type).getName());
      if (type.isEnum()) {
        String name = Project.internalName(type.getName());
        timeline.touch(statics.reference(type.getClassLoader(), name, "$VALUES"));
      }
    }
  }

  @DontInline
  public void fieldUsed(Field field, Object instance, boolean writes) {
    Class<?> owner = field.getDeclaringClass();
    if (!jvm.project.has(owner)) {
      return;
    }
    Fact.Kind kind = writes ? Fact.Kind.FIELD_WRITE : Fact.Kind.FIELD_READ;
    Fact use = new Fact(kind, Probes.runningMethod()).type(owner.getName());
    timeline.add(use.member(field.getName()).facet(Facet.FIELDS, Reach.ALL));
    if (Modifier.isStatic(field.getModifiers())) {
      String name = Project.internalName(owner.getName());
      timeline.touch(statics.reference(owner.getClassLoader(), name, field.getName()));
    } else if (instance != null && jvm.project.has(instance.getClass())) {
      add(Fact.Kind.INSTANCE, instance.getClass().getName());
    }
    if (writes && Modifier.isFinal(field.getModifiers())) {
      timeline.trace.look(
          look(0, owner.getName(), Facet.FINAL_WRITTEN, Reach.ALL).member(field.getName()));
    }
  }

  @DontInline
  public void classRequested(Object name) {
    String className = elementName(name);
    if (className != null && (jvm.project.has(className) || isMissing(className))) {
      lookedUp(className, jvm.nearestCaller());
    }
  }

  /** The JVM calls loadClass too, to resolve a name that an instruction has. */
  public void classLoadRequested(Object name) {
    if (name == null || !jvm.project.has((String) name)) {
      return;
    }
    Caller caller = jvm.nearestCaller();
    if (!caller.isFromNativeCode()
        && (!caller.isProject() || prober.mayLoadByName(caller.nearest()))) {
      lookedUp((String) name, caller);
    }
  }

  /** Loaders tell each other of a miss by the same exception, which is no miss of the program's. */
  public void classMissed(Object name) {
    String className = elementName(name);
    if (className != null && !jvm.project.has(className) && isMissing(className)) {
      lookedUp(className, jvm.nearestCaller());
    }
  }

  public void resourceRequested(Object name) {
    if (name != null && ((String) name).endsWith(".class")) {
      classRequested(((String) name).substring(0, ((String) name).length() - ".class".length()));
    }
  }

  /** A package looks for its annotations once, and a miss throws nothing. */
  void classFileChecked(String className) {
    if (className.endsWith("package-info") && !jvm.project.has(className)) {
      Fact lookup = new Fact(Fact.Kind.LOOKUP, Probes.runningMethod()).type(className);
      timeline.trace.add(timeline.jvm, timeline.trace.fact(lookup));
    }
  }

  /** A scan is an input of whoever asked for it, and no use of the classes that it passes over. */
  void classFileScanned(String className, Caller caller) {
    int method = Probes.runningMethod();
    inputs.add(look(method, className, Facet.DECLARATIONS, Reach.NOT_PLAIN_PRIVATE), caller);
  }

  @DontInline
  private void lookedUp(String className, Caller caller) {
    boolean found = jvm.project.has(className);
    if (found && isFrameworksOwn(caller, className) || Inputs.isTheBuilds(caller)) {
      return;
    }
    Fact lookup = new Fact(Fact.Kind.LOOKUP, Probes.runningMethod()).type(className);
    if (found) {
      timeline.add(lookup);
      timeline.trace.look(look(0, className, Facet.NAME, Reach.ALL));
      add(Fact.Kind.USE, className);
    } else {
      inputs.add(lookup, caller);
    }
  }

  @DontInline
  private boolean isMissing(String className) {
    return !className.startsWith("java.")
        && !className.startsWith("sun.")
        && testLoader.getResource(Project.internalName(className) + ".class") == null;
  }

  /** During discovery the framework looks at every class, only to find tests. */
  private boolean isFrameworksOwn(Caller caller, String className) {
    if (caller.has(Habit.LOOKS_AT_TESTS)) {
      return isFrameworksToLookAt(className);
    }
    // The JDK's proxy for an annotation type that is not public lies in that type's package.
    return caller.isLibrary() && caller.nearest().contains("$Proxy") && timeline.isOutsideTests();
  }

  private boolean isFrameworksToLookAt(String className) {
    return testClasses.contains(className) || timeline.isOutsideTests();
  }

  /** Project code that asks over and over is better served by {@link Timeline#isNoted}. */
  private boolean mayBeFrameworksOwn(String className) {
    return Probes.runningMethod() == 0 && isFrameworksToLookAt(className);
  }

  @DontInline
  private void add(Fact.Kind kind, String className) {
    timeline.add(new Fact(kind, Probes.runningMethod()).type(className));
  }

  private static Fact look(int method, String className, Facet facet, Reach reach) {
    return new Fact(Fact.Kind.LOOK, method).type(className).facet(facet, reach);
  }

  private static Class<?> elementOf(Class<?> type) {
    return type.isArray() ? elementOf(type.getComponentType()) : type;
  }

  /** The class in a name that may be an array's, or null if it can be no class's. */
  private static String elementName(Object name) {
    String text = name instanceof String ? (String) name : "";
    if (text.startsWith("[") && text.endsWith(";")) {
      text = text.substring(text.indexOf('L') + 1, text.length() - 1);
    }
    return text.isEmpty() || text.startsWith("[") || text.indexOf(' ') >= 0 ? null : text;
  }
}
