#include "prove/execution.h"

#include "base/file.h"
#include "base/text.h"

// Prints for each case whether its versions agree.
static const char RUNNER[] =
    "import java.lang.reflect.*;\n"
    "import java.net.*;\n"
    "import java.nio.file.*;\n"
    "import java.util.*;\n"
    "public class Run {\n"
    "  static final StringBuilder LOG = new StringBuilder();\n"
    "  record Noisy(String text) {\n"
    "    public String toString() { LOG.append(\"toString \" + text); return text; }\n"
    "    public boolean equals(Object o) { LOG.append(\"equals\"); return false; }\n"
    "  }\n"
    "  static final List<Object> EDGES = Arrays.asList(null, true, false,\n"
    "      (byte) -128, (byte) 0, (byte) 127, (short) -32768, (short) 1, (short) 32767,\n"
    "      (char) 0, 'a', (char) 0xd800, (char) 0xffff, 0, 1, -1, -7, 9, 10, 33, 16777217,\n"
    "      Integer.MIN_VALUE, Integer.MAX_VALUE, 0L, 1L, -1L, Long.MIN_VALUE, Long.MAX_VALUE,\n"
    "      0f, -0f, 0.1f, 1e30f, -1e30f, Float.NaN, Float.POSITIVE_INFINITY,\n"
    "      0.0, -0.0, 0.1, -1.0, 1e300, Double.NaN, Double.NEGATIVE_INFINITY,\n"
    "      \"\", \" \", \"7\", \"\\u20ac\", new char[] {'a'}, new Noisy(\"x\"), new Noisy(null),\n"
    "      new ArrayList<>() { public boolean isEmpty() { return false; } });\n"
    "  static String outcome(Method f, Object[] arguments) throws Exception {\n"
    "    Constructor<?> constructor = f.getDeclaringClass().getDeclaredConstructor();\n"
    "    constructor.setAccessible(true);\n"
    "    LOG.setLength(0);\n"
    "    try {\n"
    "      Object r = f.invoke(constructor.newInstance(), arguments);\n"
    "      return (r == null ? \"\" : r.getClass()) + \" \" + r + LOG + (r == \"true\")\n"
    "          + (r instanceof StringBuilder b ? b.capacity() : 0);\n"
    "    } catch (InvocationTargetException e) {\n"
    "      return e.getCause().getClass().getName() + LOG;\n"
    "    }\n"
    "  }\n"
    "  static boolean same(Method old, Method now, Object[] arguments, int at) throws Exception {\n"
    "    if (at == arguments.length)\n"
    "      return outcome(old, arguments).equals(outcome(now, arguments));\n"
    "    Class<?> type = old.getParameterTypes()[at];\n"
    "    Class<?> boxed = java.lang.invoke.MethodType.methodType(type).wrap().returnType();\n"
    "    for (Object edge : EDGES) {\n"
    "      arguments[at] = edge;\n"
    "      if ((edge == null ? !type.isPrimitive() : boxed.isInstance(edge))\n"
    "          && !same(old, now, arguments, at + 1))\n"
    "        return false;\n"
    "    }\n"
    "    return true;\n"
    "  }\n"
    "  static Method find(String folder, Path name) throws Exception {\n"
    "    var loader = new URLClassLoader(new URL[] {Path.of(folder).toUri().toURL()});\n"
    "    Method f = Arrays.stream(loader.loadClass(name + \".A\").getDeclaredMethods())\n"
    "        .filter(m -> m.getName().equals(\"f\")).findFirst().get();\n"
    "    f.setAccessible(true);\n"
    "    return f;\n"
    "  }\n"
    "  public static void main(String[] folders) throws Exception {\n"
    "    for (Path each : Files.newDirectoryStream(Path.of(folders[0]))) {\n"
    "      Path name = each.getFileName();\n"
    "      Method old = find(folders[0], name), now = find(folders[1], name);\n"
    "      boolean same = same(old, now, new Object[old.getParameterCount()], 0);\n"
    "      System.out.println(name + (same ? \" agrees\" : \" differs\"));\n"
    "    }\n"
    "  }\n"
    "}\n";

void execution_check(const Subject *subject) {
  Arena *arena = subject->arena;
  const char *path = path_join(arena, subject->scratch->folder, "outcomes");
  if (!file_exists(path))
    scratch_run(subject->scratch, "java -XX:TieredStopAtLevel=1 '%s' '%s' '%s' > outcomes",
                scratch_write(subject->scratch, "Run.java", RUNNER), subject->classes[SIDE_OLD],
                subject->classes[SIDE_NEW]);
  Bytes outcomes;
  Error err;
  assert_true(file_read(path, arena, &outcomes, &err));
  bool is_proved = text_equal(subject->item->expected, PROVED);
  assert_contains((const char *)outcomes.data, text_format(arena, "%s %s\n", subject->package,
                                                           is_proved ? "agrees" : "differs"));
  cases_check_verdict(subject);
}
