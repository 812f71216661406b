package oracle.execute;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One version of a generated program, ready to run. */
public final class Version {
  private final String mainClass;
  private final Map<String, byte[]> classes = new HashMap<>();
  private final int fuel;
  private Constructor<?> constructor;
  private Method entry;

  /** A run that jumps backward more than `fuel` times is taken never to end. */
  public Version(String mainClass, Map<String, byte[]> classes, List<Place> places, int fuel) {
    this.mainClass = mainClass;
    this.fuel = fuel;
    classes.forEach(
        (name, bytes) ->
            this.classes.put(name.replace('/', '.'), Instrumenter.instrument(bytes, places)));
  }

  /** Defines the classes afresh, so that none is initialised. */
  public void load() throws ReflectiveOperationException {
    Class<?> type = new Loader().loadClass(mainClass);
    constructor = type.getConstructor();
    entry =
        Arrays.stream(type.getDeclaredMethods()).filter(Version::isEntry).findAny().orElseThrow();
  }

  private static boolean isEntry(Method method) {
    return method.getName().equals("run");
  }

  public Run run(long seed) throws ReflectiveOperationException {
    BitSet reached = Probes.start(fuel);
    Input input = new Input(seed, constructor::newInstance);
    Journal journal = Journal.start(input);
    try {
      Object result = entry.invoke(input.subject(), input.arguments());
      journal.add("returns", entry.getReturnType().isPrimitive() ? result : journal.refer(result));
    } catch (InvocationTargetException thrown) {
      journal.add("throws", journal.refer(thrown.getCause()));
    }
    boolean ended = !Probes.ranOut();
    return new Run(ended ? journal.close() : List.of(), ended, reached, input.hasLeaf());
  }

  /** The arguments and the heap of an input, for people. */
  public String describe(long seed) throws ReflectiveOperationException {
    Input input = new Input(seed, constructor::newInstance);
    Journal journal = Journal.start(input);
    Class<?>[] types = entry.getParameterTypes();
    List<Object> arguments = new ArrayList<>();
    for (int i = 0; i < types.length; i++) {
      Object value = input.arguments()[i];
      Object shown = value instanceof Character letter ? (Object) (int) letter : value;
      arguments.add(types[i].isPrimitive() ? shown : journal.refer(value));
    }
    return "arguments " + arguments + ", heap " + journal.close();
  }

  private final class Loader extends ClassLoader {
    Loader() {
      super(Version.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      if (bytes == null) {
        return getParent().loadClass(name);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
  }
}
