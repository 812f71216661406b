package winnow.recorder.surefire;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;
import winnow.recorder.execution.TestTree;
import winnow.recorder.link.ProtoReader;

/** Tells Surefire's own reporters of skipped tests, as a fork would have. */
final class SkipReports {
  private static final String PLATFORM = "JUnitPlatformProvider";

  /** These report each class by itself; TestNG's has one report for all. */
  private static final List<String> PROVIDERS =
      Arrays.asList(PLATFORM, "JUnit4Provider", "JUnitCoreProvider");

  private final Object listener;
  private final Class<?> entryType;
  private final Method skipped;
  private final boolean namesParameters;

  /** Version 2 names a set after its class, and has nested classes in their outer one's report. */
  private final boolean isVersion2;

  /** From 3.5.4 on they are in it again, under the outer class's name. */
  private final boolean joinsNestedClasses;

  SkipReports(Object starter) throws ReflectiveOperationException {
    listener = newListener(starter);
    entryType = Internals.method(listener, "testSetStarting", 1).getParameterTypes()[0];
    skipped = Internals.method(listener, "testSkipped", 1);
    namesParameters = PLATFORM.equals(provider(starter));
    isVersion2 = !Arrays.toString(entryType.getMethods()).contains("getNameText");
    joinsNestedClasses =
        Boolean.TRUE.equals(Internals.fields(listener).get("statPerSourceName"))
            && !"3.5.3".equals(starter.getClass().getPackage().getImplementationVersion());
  }

  /** False if reports need a fork: for display names, its number, or the build's listeners. */
  static boolean canStandIn(Object starter) throws ReflectiveOperationException {
    Map<String, Object> settings =
        Internals.fields(Internals.field(starter, "startupReportConfiguration"));
    Object xml = settings.get("xmlReporter");
    Object properties = Internals.field(starter, "providerConfiguration.providerProperties");
    return PROVIDERS.contains(provider(starter))
        && !((Map<?, ?>) properties).containsKey("listener")
        && !settings.get("reportsDirectory").toString().contains("${")
        && (xml == null || "SurefireStatelessReporter".equals(xml.getClass().getSimpleName()));
  }

  private static String provider(Object starter) throws ReflectiveOperationException {
    String name = (String) Internals.field(starter, "startupConfiguration.providerClassName");
    return name.startsWith("org.apache.maven.") ? name.substring(name.lastIndexOf('.') + 1) : name;
  }

  private static Object newListener(Object starter) throws ReflectiveOperationException {
    Map<String, Object> fields = Internals.fields(starter);
    Object factory = fields.getOrDefault("reportMerger", fields.get("defaultReporterFactory"));
    try {
      return Internals.call(factory, "createTestReportListener");
    } catch (NoSuchMethodException beforeMilestone6) {
      return Internals.call(factory, "createReporter");
    }
  }

  /** Takes IdleClass messages, and returns how many tests it has reported. */
  int write(List<ProtoReader> classes) throws IOException, ReflectiveOperationException {
    Map<String, List<Entry>> sets = new LinkedHashMap<>();
    for (ProtoReader idle : classes) {
      for (ProtoReader test : idle.messages(2)) {
        String[] parts = test.text(1).split("#", 2);
        String set = isVersion2 || joinsNestedClasses ? idle.text(1) : parts[0];
        sets.putIfAbsent(set, new ArrayList<>());
        String source = joinsNestedClasses ? set : parts[0];
        String nestedClass = source.equals(parts[0]) ? null : parts[0];
        String message = TestTree.SIGNATURE + test.text(2);
        String name = parts[1] + parameters(test.text(3));
        sets.get(set).add(new Entry(source, nestedClass, name, message));
      }
    }
    int count = 0;
    for (Map.Entry<String, List<Entry>> set : sets.entrySet()) {
      writeSet(set.getKey(), set.getValue());
      count += set.getValue().size();
    }
    return count;
  }

  private void writeSet(String className, List<Entry> tests) throws ReflectiveOperationException {
    Object set = asReportEntry(new Entry(className, null, isVersion2 ? className : null, null));
    Internals.call(listener, "testSetStarting", set);
    for (Entry test : tests) {
      skipped.invoke(listener, asReportEntry(test));
    }
    Internals.call(listener, "testSetCompleted", set);
  }

  /** As Jupiter's are reported: {@code (String, int[])}, or nothing if there are none. */
  private String parameters(String descriptor) {
    if (!namesParameters || descriptor.isEmpty() || descriptor.startsWith("()")) {
      return "";
    }
    List<String> names = new ArrayList<>();
    for (Type type : Type.getArgumentTypes(descriptor)) {
      String name = type.getClassName();
      names.add(name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1));
    }
    return String.format(isVersion2 ? "{%s}" : "(%s)", String.join(", ", names));
  }

  private Object asReportEntry(Entry entry) {
    return Proxy.newProxyInstance(entryType.getClassLoader(), new Class<?>[] {entryType}, entry);
  }

  /** A TestSetReportEntry, for a test or for a set of them. */
  private static final class Entry implements InvocationHandler {
    private final String source;
    private final String nestedClass;
    private final String name;
    private final String message;

    Entry(String source, String nestedClass, String name, String message) {
      this.source = source;
      this.nestedClass = nestedClass;
      this.name = name;
      this.message = message;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments)
        throws ReflectiveOperationException {
      switch (method.getName()) {
        case "getSourceName":
        case "getNameWithGroup":
          return source;
        case "getSourceText":
          return nestedClass;
        case "getName":
          return name;
        case "getMessage":
          return message;
        case "getElapsed":
          return 0;
        case "getSystemProperties":
          return Collections.emptyMap();
        case "getRunMode":
          return method.getReturnType().getField("NORMAL_RUN").get(null);
        default:
          return method.getDeclaringClass() == Object.class ? method.invoke(this, arguments) : null;
      }
    }
  }
}
