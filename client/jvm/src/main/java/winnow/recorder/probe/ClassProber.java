package winnow.recorder.probe;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import winnow.recorder.jvm.Digests;
import winnow.recorder.jvm.Habit;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.jvm.KnownLibraries;
import winnow.recorder.jvm.Project;
import winnow.recorder.state.StaticFields;
import winnow.recorder.state.StaticReference;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.Trace;

/** Instruments project classes. Probes always refer to the class file on disk. */
public final class ClassProber {
  private static final int END_OF_CODE = 0x10000;
  private static final StaticReference[] NO_STATICS = {};

  private final Jvm jvm;
  private final ProbeLog log;
  private final Trace trace;
  private final StaticFields statics;
  private final Map<ClassLoader, Boolean> loaders =
      Collections.synchronizedMap(new WeakHashMap<>());
  private final Set<String> handled = ConcurrentHashMap.newKeySet();
  private final Set<String> loadingByName = ConcurrentHashMap.newKeySet();

  public ClassProber(Jvm jvm, ProbeLog log, StaticFields statics) {
    this.jvm = jvm;
    this.log = log;
    this.statics = statics;
    trace = log.timeline.trace;
  }

  /** Returns null if the class cannot have probes, and makes every test depend on all of it. */
  public byte[] instrument(ClassLoader loader, String name, byte[] loaded) throws IOException {
    byte[] onDisk = jvm.project.read(name);
    trace.classLoaded(name, Digests.start().digest(onDisk));
    byte[] probed = null;
    try {
      probed = seesProbes(loader) ? fit(loader, loaded, onDisk) : null;
    } catch (RuntimeException unknownOrTooLarge) {
      probed = null;
    } finally {
      if (probed == null) {
        markOpaque(name);
      }
      handled.add(name);
    }
    return probed;
  }

  /** Ends the recording of a module whose JVM lives on, perhaps to run another's tests. */
  public void retire() {
    synchronized (loaders) {
      for (ClassLoader loader : loaders.keySet()) {
        Project.retire(loader);
      }
    }
  }

  /** Whether code that an earlier recording probed has run since this one began. */
  public boolean hasMetLeftovers() {
    return log.hasMetLeftovers;
  }

  public void markOpaque(String name) {
    trace.add(log.timeline.jvm, trace.fact(new Fact(Fact.Kind.OPAQUE, 0).type(name)));
  }

  public boolean hasHandled(String name) {
    return handled.contains(Project.internalName(name));
  }

  /** Whether a class calls loadClass itself. If not, a call from its frame is the JVM's. */
  public boolean mayLoadByName(String name) {
    return !hasHandled(name) || loadingByName.contains(Project.internalName(name));
  }

  private boolean seesProbes(ClassLoader loader) {
    Boolean sees = loaders.get(loader);
    if (sees == null) {
      try {
        // Once a loader has given these out, the JVM will not ask it in the middle of a probe.
        sees = true;
        for (Class<?> named : new Class<?>[] {Probes.class, Cursor.class, Flags.class}) {
          sees &= Class.forName(named.getName(), false, loader) == named;
        }
      } catch (ClassNotFoundException | LinkageError e) {
        sees = false;
      }
      loaders.put(loader, sees);
    }
    return sees;
  }

  /** Gives a method that would grow too large one probe, and then all methods. */
  private byte[] fit(ClassLoader loader, byte[] loaded, byte[] onDisk) {
    Set<String> coarse = new HashSet<>();
    while (true) {
      try {
        return probe(loader, loaded, onDisk, coarse);
      } catch (MethodTooLargeException e) {
        if (!coarse.add(e.getMethodName() + e.getDescriptor())) {
          return null;
        }
      } catch (ClassTooLargeException e) {
        return null;
      }
    }
  }

  private byte[] probe(ClassLoader loader, byte[] loaded, byte[] onDisk, Set<String> coarse) {
    ParsedClass target = new ParsedClass(loaded);
    ParsedClass original = Arrays.equals(loaded, onDisk) ? target : new ParsedClass(onDisk);
    for (MethodNode method : target.methods) {
      MethodNode originalMethod = original.counterpart(method);
      if (method.instructions.size() == 0
          || originalMethod == null
          || originalMethod.instructions.size() == 0) {
        continue;
      }
      Blocks blocks = new Blocks(originalMethod);
      ProbePlan plan;
      if (coarse.contains(method.name + method.desc)) {
        plan = ProbePlan.whole(blocks);
      } else if (original == target) {
        plan = ProbePlan.byBlock(blocks);
      } else {
        plan = ProbePlan.ofRewritten(new Blocks(method), blocks);
      }
      int id = trace.method(target.name, method.name, method.desc);
      List<Place> places = new ArrayList<>();
      for (BitSet covered : plan.covered) {
        List<AbstractInsnNode> code = new ArrayList<>();
        for (int index : Trace.members(covered)) {
          code.add(blocks.instructions.get(index));
        }
        int[] ranges = ranges(covered, original.offsets(originalMethod));
        Place place = new Place(id, ranges, statics(loader, code), callsLibrary(target.name, code));
        place.countsProcessors = countsProcessors(code);
        places.add(place);
      }
      MethodProber prober = new MethodProber(target, method);
      if (prober.seesUnwinding()) {
        places.set(0, places.get(0).with(Place.UNWINDING_IS_SEEN));
        places.add(new Place(id, new int[0], NO_STATICS, false).with(Place.UNWOUND));
      }
      prober.insert(plan, log.register(target.name, method.name, places));
    }
    // Starting from the reader keeps the constant pool, to which unknown attributes may refer.
    ClassWriter writer = new ClassWriter(target.reader, 0);
    target.accept(writer);
    return writer.toByteArray();
  }

  private static int[] ranges(BitSet instructions, List<Integer> offsets) {
    BitSet bounds = new BitSet();
    for (int i = instructions.nextSetBit(0); i >= 0; i = instructions.nextSetBit(i)) {
      bounds.set(i);
      i = instructions.nextClearBit(i);
      bounds.set(i);
    }
    int[] ranges = Trace.members(bounds);
    for (int i = 0; i < ranges.length; i++) {
      ranges[i] = ranges[i] < offsets.size() ? offsets.get(ranges[i]) : END_OF_CODE;
    }
    return ranges;
  }

  private StaticReference[] statics(ClassLoader loader, List<AbstractInsnNode> code) {
    Set<StaticReference> found = new LinkedHashSet<>();
    for (AbstractInsnNode node : code) {
      if (node.getOpcode() == Opcodes.GETSTATIC || node.getOpcode() == Opcodes.PUTSTATIC) {
        FieldInsnNode field = (FieldInsnNode) node;
        if (jvm.project.has(field.owner)) {
          found.add(statics.reference(loader, field.owner, field.name));
        }
      }
    }
    return found.toArray(NO_STATICS);
  }

  private static boolean countsProcessors(List<AbstractInsnNode> code) {
    for (AbstractInsnNode node : code) {
      if (node instanceof MethodInsnNode
          && "availableProcessors".equals(((MethodInsnNode) node).name)) {
        return true;
      }
    }
    return false;
  }

  private boolean callsLibrary(String className, List<AbstractInsnNode> code) {
    boolean calls = false;
    for (AbstractInsnNode node : code) {
      if (node instanceof FieldInsnNode) {
        calls |= isLibrary(((FieldInsnNode) node).owner);
      } else if (node instanceof MethodInsnNode) {
        calls |= noteCall(className, ((MethodInsnNode) node).owner, ((MethodInsnNode) node).name);
      } else if (node instanceof InvokeDynamicInsnNode) {
        for (Object argument : ((InvokeDynamicInsnNode) node).bsmArgs) {
          if (argument instanceof Handle) {
            Handle handle = (Handle) argument;
            calls |= noteCall(className, handle.getOwner(), handle.getName());
          }
        }
      }
    }
    return calls;
  }

  /** Returns whether the call is into a library. */
  private boolean noteCall(String className, String owner, String method) {
    if ("loadClass".equals(method)) {
      loadingByName.add(className);
    }
    return isLibrary(owner);
  }

  private boolean isLibrary(String owner) {
    String name = owner.replace('/', '.');
    return !name.startsWith("[")
        && !KnownLibraries.isJdk(name)
        && !jvm.project.has(owner)
        && !jvm.libraries.has(name, Habit.KEEPS_NO_INPUTS);
  }
}
