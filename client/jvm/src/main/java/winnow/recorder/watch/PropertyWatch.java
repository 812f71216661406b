package winnow.recorder.watch;

import winnow.recorder.jvm.Jvm;

/**
 * The private methods that Jackson takes by their names: setters and factories, and getters if it
 * is told to see any. A setting that cannot be read counts as the widest.
 */
final class PropertyWatch {
  private final Jvm jvm;
  private final ReflectionWatch reflection;

  PropertyWatch(Jvm jvm, ReflectionWatch reflection) {
    this.jvm = jvm;
    this.reflection = reflection;
  }

  void collected(Object collector) throws ReflectiveOperationException {
    Class<?> type = (Class<?>) field(field(collector, "_classDef"), "_class");
    if (type == null || type.getClassLoader() == null) {
      return;
    }
    Object naming = field(collector, "_accessorNaming");
    Object visibility = field(collector, "_visibilityChecker");
    reflection.namesSeen(type, "valueOf");
    reflection.namesSeen(type, "fromString");
    reflection.namesSeen(type, pattern(naming, "_mutatorPrefix"));
    if (mayBePrivate(field(visibility, "_getterMinLevel"))) {
      reflection.namesSeen(type, pattern(naming, "_getterPrefix"));
    }
    if (mayBePrivate(field(visibility, "_isGetterMinLevel"))) {
      reflection.namesSeen(type, pattern(naming, "_isGetterPrefix"));
    }
  }

  private static boolean mayBePrivate(Object level) {
    return level == null || "ANY".equals(level.toString());
  }

  /** Only Jackson's own naming is known to go by its prefixes. */
  private String pattern(Object naming, String prefixField) throws ReflectiveOperationException {
    boolean isJacksons =
        naming != null && naming.getClass().getName().contains(".DefaultAccessorNamingStrategy");
    Object prefix = isJacksons ? field(naming, prefixField) : null;
    return prefix == null ? "*" : prefix + "*";
  }

  private Object field(Object owner, String name) throws ReflectiveOperationException {
    return owner == null ? null : jvm.memory.field(owner, name);
  }
}
