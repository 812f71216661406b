package winnow.recorder.state;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Set;
import winnow.recorder.jvm.Project;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.SharedState;

/** A static field of the project, and whether what it leads to has changed. */
final class StaticField implements SharedState {
  private final Heap heap;
  private final WeakReference<Class<?>> owner;
  private final String ownerName;
  private final String name;
  private final long offset;
  private final int size;
  private final boolean isFinal;

  private volatile int version;

  /** That of null and of zero is 0. */
  private long hash;

  private Set<String> holders = Collections.emptySet();

  /** Final, with nothing below it that can change. */
  private volatile boolean constant;

  /** Too large to walk, or unreadable, and so taken to change whenever it is touched. */
  private volatile boolean unknowable;

  StaticField(Heap heap, Field field) throws ReflectiveOperationException {
    this.heap = heap;
    owner = new WeakReference<>(field.getDeclaringClass());
    ownerName = Project.internalName(field.getDeclaringClass().getName());
    name = field.getName();
    offset = heap.jvm.memory.offset(field);
    size = Layout.sizeOf(field.getType());
    isFinal = Modifier.isFinal(field.getModifiers());
    // javac's own tables, such as $VALUES, are filled once; ecj's are filled on first use.
    constant = isFinal && (size != 0 || field.isSynthetic());
  }

  boolean isConstant() {
    return constant;
  }

  @Override
  public int version() {
    return version;
  }

  @Override
  public Fact check(int seen) {
    Class<?> type = owner.get();
    if (type == null || constant) {
      return null;
    }
    try {
      if (!unknowable) {
        compare(type);
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      unknowable = true;
    }
    synchronized (this) {
      if (version == seen && !unknowable) {
        return null;
      }
      return new Fact(Fact.Kind.FILL, 0).name(ownerName).member(name).holders(holders);
    }
  }

  private void compare(Class<?> type) throws ReflectiveOperationException {
    // Until then, changes are the initialiser's, which every user of the class inherits.
    boolean initialised = heap.jvm.memory.isInitialised(type);
    HeapWalk walk = new HeapWalk(heap);
    if (size != 0) {
      walk.hash = heap.jvm.memory.bits(type, offset, size);
    } else if (!walk.walk(heap.jvm.memory.reference(type, offset))) {
      unknowable = true;
    }
    synchronized (this) {
      if (initialised && (walk.hash != hash || walk.threadLocal && heap.otherThreadsRan)) {
        version++;
      }
      hash = walk.hash;
      holders = walk.holders;
      constant = initialised && isFinal && !walk.mutable && !unknowable && version == 0;
    }
  }
}
