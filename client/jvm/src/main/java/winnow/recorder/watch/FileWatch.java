package winnow.recorder.watch;

import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import winnow.recorder.jvm.Caller;
import winnow.recorder.jvm.DontInline;
import winnow.recorder.jvm.Habit;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.probe.Probes;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.Span;
import winnow.recorder.trace.Timeline;

/** Files as inputs. Each method is told before the JDK acts, and takes a String, File or Path. */
public final class FileWatch {
  /** The flags of Linux's open(2). */
  private static final int ACCESS_MODE = 3;

  private static final int WRITE_ONLY = 1;
  private static final int CREATE = 0x40;
  private static final int EXCLUSIVE = 0x80;
  private static final int TRUNCATE = 0x200;

  private static final int READ_ONLY_RANDOM_ACCESS = 1;

  private final Jvm jvm;
  private final Timeline timeline;
  private final Inputs inputs;
  private final ReflectionWatch reflection;
  private final String folder = new File("").getAbsolutePath();
  private final String javaHome = System.getProperty("java.home") + "/";
  private final Set<String> jars = new HashSet<>();

  /** What this JVM made, replaced or deleted; all that lies below is its own too. */
  private final Set<String> own = ConcurrentHashMap.newKeySet();

  /** The first read of each file that was an input then. */
  private final Map<String, Fact> originals = new ConcurrentHashMap<>();

  /** What has been checked since the spans last changed, and may yet be asked for its size. */
  private final List<String> checked = new ArrayList<>();

  private Span[] checkedIn;

  /** The jars of the class path are in the snapshot, as is the JDK. */
  public FileWatch(
      Jvm jvm,
      Timeline timeline,
      Inputs inputs,
      ReflectionWatch looks,
      Collection<String> classPath) {
    this.jvm = jvm;
    this.timeline = timeline;
    this.inputs = inputs;
    reflection = looks;
    for (String entry : classPath) {
      if (new File(entry).isFile()) {
        jars.add(pathOf(entry));
      }
    }
  }

  public void checked(Object file) {
    String path = pathOf(file);
    if (input(Fact.Kind.FILE_KIND, path)) {
      synchronized (checked) {
        forgetOldChecks();
        checked.add(path);
      }
    }
  }

  public void measured(Object file) {
    input(Fact.Kind.FILE_SIZE, pathOf(file));
  }

  /** File attributes do not know their path, so any that were fetched may be the ones. */
  public void checkedFilesMeasured() {
    List<String> paths;
    synchronized (checked) {
      forgetOldChecks();
      paths = new ArrayList<>(checked);
      checked.clear();
    }
    for (String path : paths) {
      input(Fact.Kind.FILE_SIZE, path);
    }
  }

  public void read(Object file) {
    input(Fact.Kind.FILE_CONTENT, pathOf(file));
  }

  public void opened(Object file, int flags) {
    boolean replaces = (flags & (TRUNCATE | EXCLUSIVE)) != 0;
    if ((flags & ACCESS_MODE) == 0) {
      read(file);
    } else if ((flags & EXCLUSIVE) != 0 || (flags & CREATE) == 0) {
      checked(file);
    }
    if ((flags & ACCESS_MODE) != 0) {
      writes(pathOf(file), replaces, (flags & ACCESS_MODE) != WRITE_ONLY);
    }
  }

  public void streamWrites(Object file, boolean appends) {
    writes(pathOf(file), !appends, false);
  }

  public void randomAccessOpened(Object file, int mode) {
    if ((mode & READ_ONLY_RANDOM_ACCESS) != 0) {
      read(file);
    } else {
      writes(pathOf(file), false, true);
    }
  }

  /** Whether it succeeds depends on what was there. */
  public void madeOrDeleted(Object file) {
    String path = pathOf(file);
    input(Fact.Kind.FILE_KIND, path);
    // An attempt on what exists may fail, and leave it an input.
    if (!new File(path).exists()) {
      claim(path);
    } else {
      inputs.written(path);
    }
  }

  public void moved(Object from, Object to) {
    read(from);
    checked(to);
    claim(pathOf(from));
    if (!new File(pathOf(from)).isDirectory()) {
      claim(pathOf(to));
    }
  }

  public void temporaryFileMade(Object file) {
    claim(pathOf(file));
  }

  private void writes(String path, boolean replaces, boolean reads) {
    if (reads && !replaces) {
      input(Fact.Kind.FILE_CONTENT, path);
    }
    File file = new File(path);
    if (!isOwn(path) && file.getParent() != null) {
      input(Fact.Kind.FILE_KIND, file.getParent());
    }
    if (!file.exists() || replaces && file.isFile()) {
      claim(path);
    } else {
      inputs.written(path);
    }
  }

  private void claim(String path) {
    if (!isOwn(path)) {
      own.add(path);
      own.add(Links.followToFolderOf(path));
    }
    inputs.written(path);
  }

  private boolean isOwn(String path) {
    for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
      if (own.contains(path.substring(0, end))) {
        return true;
      }
    }
    return false;
  }

  private void forgetOldChecks() {
    if (checkedIn != timeline.targets()) {
      checkedIn = timeline.targets();
      checked.clear();
    }
  }

  /** Returns whether it was a new input. */
  @DontInline
  private boolean input(Fact.Kind kind, String path) {
    if (path.startsWith(javaHome) || jars.contains(path) || path.indexOf('\0') >= 0) {
      return false;
    }
    if (isOwn(path)) {
      readOwn(kind, path);
      return false;
    }
    String className = jvm.project.classAt(path);
    if (className != null && kind == Fact.Kind.FILE_KIND) {
      reflection.classFileChecked(className);
      return false; // Loaders try every folder. Lookups by name are watched as such.
    }
    Fact fact = new Fact(kind, Probes.runningMethod()).name(path);
    if (timeline.isNoted(fact)) {
      return false;
    }
    Caller caller = jvm.caller();
    if (Inputs.isTheBuilds(caller) || caller.has(Habit.NAMES_TEMPORARY_FILES)) {
      return false;
    }
    if (className != null && caller.isLoadingClass()) {
      return false;
    }
    if (className != null && caller.has(Habit.READS_DECLARATIONS)) {
      reflection.classFileScanned(className, caller);
      return false;
    }
    timeline.markNoted(fact);
    byte[] value = FileValues.of(kind, new File(path));
    inputs.add(fact.value(value), caller);
    KeptByJdk.note(caller, kind, path, value);
    if (kind == Fact.Kind.FILE_CONTENT) {
      originals.putIfAbsent(path, fact);
    }
    return true;
  }

  private void readOwn(Fact.Kind kind, String path) {
    inputs.readOwn(path);
    // A test that read a file before replacing it may have put the same content back.
    Fact original = originals.get(path);
    if (original != null && kind != Fact.Kind.FILE_KIND) {
      timeline.add(original);
    }
    // Through a link of its own making, a test can still reach a file that is not.
    String real = Links.follow(path);
    if (!isOwn(real)) {
      input(kind, real);
    }
  }

  /** Absolute, and with no `.`; a `..` stays, since what comes before it may be a link. */
  @DontInline
  private String pathOf(Object file) {
    String path = file instanceof File ? ((File) file).getPath() : String.valueOf(file);
    path = path.startsWith("/") ? path : folder + "/" + path;
    while (path.contains("/./")) {
      path = path.replace("/./", "/");
    }
    return new File(path.endsWith("/.") ? path.substring(0, path.length() - 1) : path).getPath();
  }
}
