package winnow.recorder.state;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import winnow.recorder.jvm.DontInline;
import winnow.recorder.jvm.Project;
import winnow.recorder.trace.Changes;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.SharedState;

/** A static field of the project, and whether what it leads to has changed. */
final class StaticField implements SharedState {
  private final Heap heap;
  private final StaticFields others;
  private final WeakReference<Class<?>> owner;
  private final String ownerName;
  private final String name;
  private final long offset;
  private final int size;
  private final boolean isFinal;

  /** javac's own tables, such as $VALUES, are filled once; ecj's are filled on first use. */
  private final boolean isTable;

  /** When it was last found changed, or 0. */
  private volatile int changedAt;

  private volatile int comparedAt = -1;

  /** That of null and of zero is 0. */
  private long hash;

  /** Whether the last walk found no change, so that the next may well find none either. */
  private volatile boolean isSteady;

  private volatile WeakReference<Readings> readings = new WeakReference<>(null);
  private Set<String> holders = Collections.emptySet();
  private volatile Set<Integer> landmarks = Collections.emptySet();

  /** The identity hash of its value. */
  private volatile int identity;

  /** Final, with nothing below it that can change. */
  private volatile boolean constant;

  /** Too large to walk, or out of reach, and so taken to change whenever it is touched. */
  private volatile boolean unknowable;

  StaticField(Heap heap, StaticFields others, Field field) throws ReflectiveOperationException {
    this.heap = heap;
    this.others = others;
    owner = new WeakReference<>(field.getDeclaringClass());
    ownerName = Project.internalName(field.getDeclaringClass().getName());
    name = field.getName();
    offset = heap.jvm.memory.offset(field);
    size = Layout.sizeOf(field.getType());
    isFinal = Modifier.isFinal(field.getModifiers());
    isTable = isFinal && field.isSynthetic();
    constant = isFinal && size != 0;
  }

  boolean isConstant() {
    return constant;
  }

  @Override
  public Fact check(int seen) {
    if (!hasChangedSince(seen)) {
      return null;
    }
    Fact fill = new Fact(Fact.Kind.FILL, 0).name(ownerName).member(name).aliases(changedAliases());
    synchronized (this) {
      return fill.holders(holders);
    }
  }

  /** The fields that lead to this one's value, or it to theirs, and have changed along with it. */
  private Set<String> changedAliases() {
    Set<String> aliases = new TreeSet<>();
    for (StaticField other : others.changeable()) {
      if (other != this
          && !other.constant
          && overlaps(other)
          && other.hasChangedSince(other.changedAt)) {
        aliases.add(other.ownerName.replace('/', '.') + '.' + other.name);
      }
    }
    return aliases;
  }

  private boolean overlaps(StaticField other) {
    return landmarks.contains(other.identity) || other.landmarks.contains(identity);
  }

  private boolean hasChangedSince(int seen) {
    Class<?> type = owner.get();
    if (type == null || constant) {
      return false;
    }
    try {
      if (!unknowable && !Changes.isFresh(comparedAt)) {
        int now = Changes.now();
        compare(type);
        comparedAt = now;
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      unknowable = true;
    }
    return changedAt > seen || unknowable;
  }

  @DontInline
  private void compare(Class<?> type) throws ReflectiveOperationException {
    // Until then, changes are the initialiser's, which every user of the class inherits.
    boolean initialised = heap.jvm.memory.isInitialised(type);
    Readings last = readings.get();
    if (last != null && last.stillHold()) {
      return;
    }
    HeapWalk walk = new HeapWalk(heap, null);
    if (size != 0) {
      walk.hash = heap.jvm.memory.bits(type, offset, size);
    } else {
      Object root = heap.jvm.memory.reference(type, offset);
      if (isSteady) {
        walk.readings = new Readings(heap.jvm.memory);
        walk.readings.addField(type, offset, 0, root, 0);
      }
      identity = System.identityHashCode(root);
      if (!(isTable ? walk.walkElements(root) : walk.walk(root))) {
        unknowable = true;
      }
    }
    synchronized (this) {
      if (initialised && walk.hash != hash) {
        changedAt = Changes.tick();
      }
      isSteady = initialised && walk.hash == hash;
      readings = new WeakReference<>(isSteady ? walk.readings : null);
      hash = walk.hash;
      holders = walk.holders;
      landmarks = walk.landmarks;
      constant = initialised && isFinal && !walk.mutable && !unknowable && changedAt == 0;
    }
  }
}
