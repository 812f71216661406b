package winnow.recorder;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Field;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import winnow.recorder.execution.Execution;
import winnow.recorder.hook.Event;
import winnow.recorder.hook.Hooks;
import winnow.recorder.jvm.DontInline;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.jvm.Launch;
import winnow.recorder.jvm.Project;
import winnow.recorder.link.Daemon;
import winnow.recorder.link.ProtoReader;
import winnow.recorder.link.RunFolder;
import winnow.recorder.probe.ClassProber;
import winnow.recorder.probe.ProbeLog;
import winnow.recorder.state.Heap;
import winnow.recorder.state.StaticFields;
import winnow.recorder.trace.Fact.Facet;
import winnow.recorder.trace.Fact.Reach;
import winnow.recorder.trace.Timeline;
import winnow.recorder.trace.Upload;
import winnow.recorder.watch.FileWatch;
import winnow.recorder.watch.FrameWatch;
import winnow.recorder.watch.Inputs;
import winnow.recorder.watch.JarWatch;
import winnow.recorder.watch.KeptByJdk;
import winnow.recorder.watch.LibraryWatch;
import winnow.recorder.watch.LinkWatch;
import winnow.recorder.watch.PeerWatch;
import winnow.recorder.watch.ReflectionWatch;
import winnow.recorder.watch.SettingsWatch;

/** Puts the parts together for a JVM that runs tests, and hands each event to its part. */
final class Recorder implements Hooks.Listener {
  final Jvm jvm;
  final ClassProber prober;
  final ReflectionWatch reflection;
  final LinkWatch links;

  private final Hooks.Listener idle = Hooks.listener();
  private final Daemon daemon;
  private final Launch launch;
  private final Transformer transformer;
  private final Upload upload;
  private final Frameworks frameworks;
  private final LibraryWatch libraries;
  private final FileWatch files;
  private final JarWatch jars;
  private final SettingsWatch settings;
  private final FrameWatch frames;
  private final PeerWatch peers;

  Recorder(RunFolder run, String firstPath, Instrumentation instrumentation, Transformer weaver)
      throws IOException, ReflectiveOperationException, URISyntaxException {
    launch = new Launch(firstPath, run.path());
    daemon = new Daemon(run);
    ProtoReader suite = daemon.openSuite(launch.describe());
    transformer = weaver;
    jvm = new Jvm(new Project(suite.texts(1)), instrumentation);
    Heap heap = new Heap(jvm);
    StaticFields statics = new StaticFields(heap);
    ProbeLog probes = new ProbeLog(jvm);
    Timeline timeline = probes.timeline;
    Inputs inputs = new Inputs(jvm, timeline);
    prober = new ClassProber(jvm, probes, statics);
    reflection = new ReflectionWatch(jvm, timeline, inputs, prober, statics);
    links = new LinkWatch(jvm.project, timeline, inputs, launch.assertsByName());
    upload = new Upload(daemon, run, timeline, transformer);
    libraries = new LibraryWatch(jvm, timeline, inputs, reflection, heap);
    files = new FileWatch(jvm, timeline, inputs, reflection, classPath(suite, launch));
    frameworks = new Frameworks(new Execution(jvm, probes, reflection, upload), jvm, files);
    jars = new JarWatch(jvm, timeline, files);
    KeptByJdk.passOn(timeline);
    settings = new SettingsWatch(jvm, timeline, inputs, launch);
    frames = new FrameWatch(jvm, timeline);
    peers = new PeerWatch(jvm, timeline, run.path());
  }

  /** Under the names that the daemon resolved, and those that the JVM was given. */
  private static List<String> classPath(ProtoReader suite, Launch launch) {
    List<String> path = new ArrayList<>(launch.path);
    path.addAll(suite.texts(1));
    path.addAll(suite.texts(2));
    return path;
  }

  void start() throws ReflectiveOperationException, UnmodifiableClassException {
    jvm.caller(); // Loads what hooks need before any of them can be inside the JDK's loaders.
    for (String file : launch.settingsFiles()) {
      files.read(file);
    }
    transformer.activate(this);
    Hooks.listen(this);
  }

  private void retire() {
    Hooks.listen(idle);
    transformer.deactivate();
    prober.retire();
    daemon.close();
  }

  void refuseLeftovers() {
    if (prober.hasMetLeftovers()) {
      upload.abandon("an earlier module's tests left code running in Maven's JVM (forkCount is 0)");
    }
  }

  static String describe(Throwable fault) {
    StackTraceElement[] stack = fault.getStackTrace();
    return "the recorder failed: " + fault + (stack.length == 0 ? "" : " at " + stack[0]);
  }

  @Override
  public boolean mayCareAbout(Class<?> type) {
    return !reflection.isKnownStranger(type);
  }

  @Override
  public void fail(Throwable cause) {
    upload.abandon(describe(cause));
  }

  @Override
  @SuppressWarnings("unchecked")
  public Object hear(Event event, Object first, Object second) throws Exception {
    if (event.isOfFramework()) {
      return frameworks.hear(event, first, second);
    }
    switch (event) {
      case HOSTED_TESTS_END:
        retire();
        return idle.hear(event, first, second);
      case GOALS_BEGIN: // Those of another module, in a parallel build.
        return idle.hear(event, first, second);
      case PROCESS_STARTS:
        return peers.processStarts((String[]) first, (Map<String, String>) second);
      case LIBRARY_BEGINS:
        libraries.begins((String) second, (Object[]) first);
        return null;
      case LIBRARY_ENDS:
        libraries.ends();
        return null;
      default:
        hearOfInputs(event, first, second);
        jars.hear(event, first, second);
        hearOfReflection(event, first, second);
        return null;
    }
  }

  @DontInline
  private void hearOfInputs(Event event, Object first, Object second)
      throws IOException, ReflectiveOperationException {
    switch (event) {
      case FILE_CHECKED:
        files.checked(first);
        break;
      case FILE_MEASURED:
        files.measured(first);
        break;
      case CHECKED_FILES_MEASURED:
        files.checkedFilesMeasured();
        break;
      case FILE_READ:
        files.read(first);
        break;
      case FILE_OPENED:
        files.opened(first, (Integer) second);
        break;
      case STREAM_WRITES:
        files.streamWrites(first, (Boolean) second);
        break;
      case RANDOM_ACCESS_OPENED:
        files.randomAccessOpened(first, (Integer) second);
        break;
      case FILE_MADE_OR_DELETED:
        files.madeOrDeleted(first);
        break;
      case FILE_MOVED:
        files.moved(first, second);
        break;
      case TEMPORARY_FILE_MADE:
        files.temporaryFileMade(first);
        break;
      case VARIABLE_READ:
        settings.variableRead(first);
        break;
      case VARIABLES_WALKED:
        settings.variablesWalked();
        break;
      case PROPERTY_READ:
        settings.propertyRead(second);
        break;
      case PROPERTY_WRITTEN:
        settings.propertyWritten(second);
        break;
      case PROPERTIES_WALKED:
        settings.propertiesWalked();
        break;
      case BOUND:
        peers.bound(first);
        break;
      case CONNECTS:
        peers.connects(first);
        break;
      case SOCKET_WRITES:
        peers.socketWrites(first);
        break;
      default:
        break;
    }
  }

  @DontInline
  private void hearOfReflection(Event event, Object first, Object second) {
    switch (event) {
      case NAME_SEEN:
        seen(first, Facet.NAME, Reach.ALL, null);
        break;
      case METHODS_SEEN:
        seen(first, Facet.METHODS, Reach.ALL, second);
        break;
      case PUBLIC_METHODS_SEEN:
        seen(first, Facet.METHODS, Reach.PUBLIC, second);
        break;
      case FIELDS_SEEN:
        seen(first, Facet.FIELDS, Reach.ALL, second);
        break;
      case PUBLIC_FIELDS_SEEN:
        seen(first, Facet.FIELDS, Reach.PUBLIC, second);
        break;
      case CONSTRUCTORS_SEEN:
        seen(first, Facet.CONSTRUCTORS, Reach.ALL, null);
        break;
      case ANNOTATIONS_SEEN:
        seen(first, Facet.ANNOTATIONS, Reach.ALL, null);
        break;
      case STRUCTURE_SEEN:
        seen(first, Facet.STRUCTURE, Reach.ALL, null);
        break;
      case INSTANCE_HANDLED:
        reflection.instanceHandled((Class<?>) first);
        break;
      case CLASS_REQUESTED:
        reflection.classRequested(first);
        break;
      case CLASS_LOAD_REQUESTED:
        reflection.classLoadRequested(first);
        break;
      case CLASS_MISSED:
        reflection.classMissed(first);
        break;
      case RESOURCE_REQUESTED:
        reflection.resourceRequested(first);
        break;
      case FIELD_GOT:
        reflection.fieldUsed((Field) first, second, false);
        break;
      case FIELD_SET:
        reflection.fieldUsed((Field) first, second, true);
        break;
      case FRAMES_READ:
        frames.framesRead(first);
        break;
      case FRAME_METHOD_READ:
        frames.partRead((StackTraceElement) first, Facet.METHODS);
        break;
      case FRAME_READ_WHOLE:
        frames.partRead((StackTraceElement) first, Facet.NONE);
        break;
      case STACK_WALKED:
        frames.stackWalked();
        break;
      default:
        break;
    }
  }

  private void seen(Object type, Facet facet, Reach reach, Object member) {
    reflection.seen((Class<?>) type, facet, reach, member);
  }
}
