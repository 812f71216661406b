package winnow.recorder.hook;

import static winnow.recorder.hook.Hook.NOTHING;
import static winnow.recorder.hook.Hook.RESULT;
import static winnow.recorder.hook.Hook.THIS;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import winnow.recorder.hook.Hook.Moment;
import winnow.recorder.jvm.KnownLibraries;
import winnow.recorder.jvm.Project;

/**
 * Where the recorder listens, for Java 8 to 25. Methods are listed with spaces between them; one
 * that a version lacks is passed over, as long as its event has another site in that class.
 */
public final class HookTable {
  /** In place of a class's name, for methods that any class may have. */
  static final String ANY_CLASS = "*";

  private static final String PATH = "(Lsun/nio/fs/UnixPath;";
  private static final String STRING = "(Ljava/lang/String;";
  private static final String ADDRESS = "(Ljava/net/SocketAddress;";

  private final Map<String, List<Hook>> hooks = new HashMap<>();
  private final Set<String> dottedNames = new HashSet<>();
  private List<Hook> current;
  private boolean isOptional;

  private HookTable() {}

  /** All that a JVM which runs no tests ever gets. */
  public static HookTable ofFramework() {
    HookTable table = new HookTable();
    FrameworkSites.addTo(table);
    table.addBuild();
    return table;
  }

  public static HookTable ofEverything(KnownLibraries libraries, boolean isJava8) {
    HookTable table = ofFramework();
    table.addFiles();
    table.addJars();
    table.addSettings(isJava8);
    table.addReflection();
    table.addFrames();
    table.addPeers();
    table.addLibraries(libraries);
    return table;
  }

  public boolean has(String className) {
    return hooks.containsKey(className);
  }

  public boolean has(Class<?> type) {
    return dottedNames.contains(type.getName());
  }

  /** Whether a class file may have a method that is hooked in any class. */
  public static boolean mayRunTests(byte[] classFile) {
    String text = new String(classFile, StandardCharsets.ISO_8859_1);
    for (String mark : FrameworkSites.MARKS) {
      if (text.contains(mark)) {
        return true;
      }
    }
    return false;
  }

  Set<String> classes() {
    return hooks.keySet();
  }

  List<Hook> of(String className) {
    return hooks.getOrDefault(className, Collections.emptyList());
  }

  private void addBuild() {
    inSomeVersionsOf("org/apache/maven/lifecycle/internal/MojoExecutor");
    at(
        "execute(Lorg/apache/maven/execution/MavenSession;Ljava/util/List;",
        Event.GOALS_BEGIN,
        0,
        1);
    in("org/apache/maven/plugin/surefire/InPluginVMSurefireStarter");
    add("runSuitesInProcess", Moment.EXIT, Event.HOSTED_TESTS_END, NOTHING, NOTHING);
    inSomeVersionsOf("org/apache/maven/plugin/surefire/booterclient/ForkStarter");
    String run = "run(Lorg/apache/maven/plugin/surefire/SurefireProperties;";
    String outer = run + "Lorg/apache/maven/surefire/";
    add(outer, Moment.ENTRY_REPLACING, Event.FORKING_BEGINS, Hook.EVERYTHING, 1);
    add(outer, Moment.RETURN, Event.FORKING_ENDS, RESULT, THIS);
    add(run + ") " + run + "Ljava/util/Map;)", Moment.INSTEAD, Event.FORKS_START, THIS, NOTHING);
    in("java/lang/ProcessImpl");
    String start = "start([Ljava/lang/String;Ljava/util/Map;";
    add(start, Moment.ENTRY_REPLACING, Event.PROCESS_STARTS, 0, 1);
  }

  private void addJars() {
    in("java/util/zip/ZipFile");
    at("getEntry" + STRING + ")", Event.ENTRY_SOUGHT, THIS, 0);
    at("getInputStream(Ljava/util/zip/ZipEntry;", Event.ENTRY_READ, THIS, 0);
    at("entries() stream() size()", Event.ENTRIES_LISTED, THIS, NOTHING);
    in("java/util/jar/JarFile");
    at("entries() stream() versionedStream()", Event.ENTRIES_LISTED, THIS, NOTHING);
    in("java/security/CodeSource");
    add("getLocation()", Moment.RETURN, Event.LOCATION_GIVEN, RESULT, NOTHING);
  }

  private void addFiles() {
    in("java/io/File");
    at("exists isFile isDirectory canRead canWrite canExecute", Event.FILE_CHECKED, THIS, NOTHING);
    at("lastModified", Event.FILE_CHECKED, THIS, NOTHING);
    at("length", Event.FILE_MEASURED, THIS, NOTHING);
    at("list() normalizedList", Event.FILE_READ, THIS, NOTHING);
    at("createNewFile delete mkdir", Event.FILE_MADE_OR_DELETED, THIS, NOTHING);
    at("renameTo", Event.FILE_MOVED, THIS, 0);
    add("createTempFile", Moment.RETURN, Event.TEMPORARY_FILE_MADE, RESULT, NOTHING);
    in("java/io/FileInputStream");
    at("open" + STRING, Event.FILE_READ, 0, NOTHING);
    in("java/io/FileOutputStream");
    at("open" + STRING, Event.STREAM_WRITES, 0, 1);
    in("java/io/RandomAccessFile");
    at("open" + STRING, Event.RANDOM_ACCESS_OPENED, 0, 1);
    in("java/util/zip/ZipFile");
    at("<init>(Ljava/io/File;ILjava/nio/charset/Charset;", Event.FILE_READ, 0, NOTHING);
    in("java/lang/Runtime");
    at("load0", Event.FILE_READ, 1, NOTHING);
    in("sun/nio/fs/UnixNativeDispatcher");
    at("open" + PATH, Event.FILE_OPENED, 0, 1);
    for (String check : "stat stat2 lstat access exists realpath readlink".split(" ")) {
      at(check + PATH, Event.FILE_CHECKED, 0, NOTHING);
    }
    at("opendir" + PATH, Event.FILE_READ, 0, NOTHING);
    at("mkdir" + PATH + " rmdir" + PATH + " unlink" + PATH, Event.FILE_MADE_OR_DELETED, 0, NOTHING);
    at("symlink([BL", Event.FILE_MADE_OR_DELETED, 1, NOTHING);
    at("rename" + PATH + " link" + PATH, Event.FILE_MOVED, 0, 1);
    in("sun/nio/fs/UnixFileAttributes");
    at("size", Event.CHECKED_FILES_MEASURED, NOTHING, NOTHING);
  }

  private void addSettings(boolean isJava8) {
    in("java/lang/ProcessEnvironment$StringEnvironment");
    at("get containsKey", Event.VARIABLE_READ, 0, NOTHING);
    at("entrySet keySet values size containsValue", Event.VARIABLES_WALKED, NOTHING, NOTHING);
    // The map that System.getenv() returns asks for each view only once.
    for (String view : new String[] {"StringEntrySet", "StringKeySet", "StringValues"}) {
      in("java/lang/ProcessEnvironment$" + view);
      at("iterator size isEmpty contains", Event.VARIABLES_WALKED, NOTHING, NOTHING);
    }
    // Properties overrides all of Hashtable only from Java 9 on.
    in(isJava8 ? "java/util/Hashtable" : "java/util/Properties");
    String update = "putIfAbsent computeIfAbsent computeIfPresent compute merge replace";
    at("get( getProperty containsKey getOrDefault " + update, Event.PROPERTY_READ, THIS, 0);
    at("put remove " + update, Event.PROPERTY_WRITTEN, THIS, 0);
    String walk = "entrySet keySet keys values elements forEach clone size contains containsValue";
    at(walk + " toString equals hashCode", Event.PROPERTIES_WALKED, THIS, NOTHING);
    in("java/lang/System");
    at("setProperties", Event.PROPERTIES_REPLACED, 0, NOTHING);
  }

  private void addReflection() {
    in("java/lang/Class");
    look("getName getSimpleName getPackageName getPackage descriptorString", Event.NAME_SEEN);
    look("getDeclaredMethods", Event.METHODS_SEEN);
    look("getMethods", Event.PUBLIC_METHODS_SEEN);
    look("getDeclaredFields", Event.FIELDS_SEEN);
    look("getFields", Event.PUBLIC_FIELDS_SEEN);
    at("getDeclaredMethod", Event.METHODS_SEEN, THIS, 0);
    at("getMethod", Event.PUBLIC_METHODS_SEEN, THIS, 0);
    at("getDeclaredField", Event.FIELDS_SEEN, THIS, 0);
    at("getField", Event.PUBLIC_FIELDS_SEEN, THIS, 0);
    look("getConstructor getConstructors newInstance", Event.CONSTRUCTORS_SEEN);
    look("getDeclaredConstructor getDeclaredConstructors", Event.CONSTRUCTORS_SEEN);
    look("annotationData getAnnotatedSuperclass getAnnotatedInterfaces", Event.ANNOTATIONS_SEEN);
    look(
        "getGenericInfo getRecordComponents isSealed getPermittedSubclasses", Event.STRUCTURE_SEEN);
    look("getDeclaredClasses getClasses getDeclaringClass getEnclosingClass", Event.STRUCTURE_SEEN);
    look("getEnclosingMethod getEnclosingConstructor", Event.STRUCTURE_SEEN);
    look("getNestHost getNestMembers isAnonymousClass isMemberClass", Event.STRUCTURE_SEEN);
    look("getEnumConstantsShared enumConstantDirectory", Event.INSTANCE_HANDLED);
    at("forName" + STRING, Event.CLASS_REQUESTED, 0, NOTHING);
    at("forName(Ljava/lang/Module;", Event.CLASS_REQUESTED, 1, NOTHING);
    in("java/lang/ClassLoader");
    at("loadClass" + STRING + ")", Event.CLASS_LOAD_REQUESTED, 0, NOTHING);
    at("getResource getResources", Event.RESOURCE_REQUESTED, 0, NOTHING);
    in("java/lang/ClassNotFoundException");
    at("<init>" + STRING, Event.CLASS_MISSED, 0, NOTHING);
    in("java/io/ObjectStreamClass");
    at("lookup(Ljava/lang/Class;Z", Event.INSTANCE_HANDLED, 0, NOTHING);
    in("java/lang/invoke/MethodHandles$Lookup");
    String resolve = "resolveOrFail(BLjava/lang/Class;Ljava/lang/String;Ljava/lang/";
    at(resolve + "invoke/MethodType;", Event.METHODS_SEEN, 1, 2);
    at(resolve + "Class;", Event.FIELDS_SEEN, 1, 2);
    in("java/lang/reflect/Field");
    for (String type : " Boolean Byte Char Short Int Long Float Double".split(" ")) {
      at("get" + type + "(Ljava/lang/Object;", Event.FIELD_GOT, THIS, 0);
      at("set" + type + "(Ljava/lang/Object;", Event.FIELD_SET, THIS, 0);
    }
  }

  private void addFrames() {
    in("java/lang/Throwable");
    add("getOurStackTrace", Moment.RETURN, Event.FRAMES_READ, RESULT, NOTHING);
    in("java/lang/Thread");
    add("getStackTrace() getAllStackTraces", Moment.RETURN, Event.FRAMES_READ, RESULT, NOTHING);
    in("java/lang/management/ThreadInfo");
    add("getStackTrace", Moment.RETURN, Event.FRAMES_READ, RESULT, NOTHING);
    in("java/lang/StackTraceElement");
    at("getMethodName", Event.FRAME_METHOD_READ, THIS, NOTHING);
    at("getLineNumber getFileName toString equals hashCode", Event.FRAME_READ_WHOLE, THIS, NOTHING);
    in("java/lang/StackWalker");
    at("walk forEach getCallerClass", Event.STACK_WALKED, NOTHING, NOTHING);
  }

  private void addPeers() {
    for (String server :
        new String[] {
          "java/net/ServerSocket",
          "java/net/DatagramSocket",
          "sun/nio/ch/ServerSocketChannelImpl",
          "sun/nio/ch/AsynchronousServerSocketChannelImpl",
          "sun/nio/ch/DatagramChannelImpl"
        }) {
      in(server);
      add("bind" + ADDRESS, Moment.RETURN, Event.BOUND, THIS, NOTHING);
    }
    in("java/net/Socket");
    at("connect" + ADDRESS + "I", Event.CONNECTS, 0, NOTHING);
    in("java/net/DatagramSocket");
    at("send", Event.CONNECTS, 0, NOTHING);
    in("sun/nio/ch/DatagramChannelImpl");
    at("connect" + ADDRESS, Event.CONNECTS, 0, NOTHING);
    at("send(Ljava/nio/ByteBuffer;Ljava/net/SocketAddress;", Event.CONNECTS, 1, NOTHING);
    in("sun/nio/ch/SocketChannelImpl");
    at("connect" + ADDRESS + " blockingConnect", Event.CONNECTS, 0, NOTHING);
    at("write blockingWriteFully", Event.SOCKET_WRITES, THIS, NOTHING);
    in("sun/nio/ch/UnixAsynchronousSocketChannelImpl");
    at("implConnect", Event.CONNECTS, 0, NOTHING);
    at("implWrite", Event.SOCKET_WRITES, THIS, NOTHING);
    in("java/net/SocketOutputStream");
    at("socketWrite(", Event.SOCKET_WRITES, THIS, NOTHING);
    in("java/net/Socket$SocketOutputStream");
    at("write([BII", Event.SOCKET_WRITES, THIS, NOTHING);
  }

  private void addLibraries(KnownLibraries libraries) {
    for (KnownLibraries.Entry entry : libraries.entries()) {
      if (entry.habit.isHeard()) {
        in(Project.internalName(entry.className));
        at(entry.method, Event.LIBRARY_BEGINS, Hook.EVERYTHING, Hook.LABEL);
        current.get(current.size() - 1).label = entry.habit.name();
      }
      if (entry.habit.isHeardToItsEnd()) {
        add(entry.method, Moment.EXIT, Event.LIBRARY_ENDS, NOTHING, NOTHING);
      }
    }
  }

  void in(String className) {
    hooks.putIfAbsent(className, new ArrayList<>());
    dottedNames.add(className.replace('/', '.'));
    current = hooks.get(className);
    isOptional = false;
  }

  void inSomeVersionsOf(String className) {
    in(className);
    isOptional = true;
  }

  private void look(String methods, Event event) {
    at(methods, event, THIS, NOTHING);
  }

  void at(String methods, Event event, int first, int second) {
    add(methods, Moment.ENTRY, event, first, second);
  }

  void around(String methods, Event begins, Event ends, int first, int second) {
    at(methods, begins, first, second);
    add(methods, Moment.EXIT, ends, Hook.THROWN, NOTHING);
  }

  void add(String methods, Moment moment, Event event, int first, int second) {
    for (String method : methods.split(" ")) {
      current.add(new Hook(method, moment, event, first, second, isOptional));
    }
  }
}
