package winnow.recorder.state;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import winnow.recorder.trace.Changes;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.SharedState;

/** One field of a bean, and whether what it leads to has changed. */
final class BeanField implements SharedState {
  private final Heap heap;
  private final Beans beans;
  private final WeakReference<Object> bean;
  private final String ownerName;
  private final String name;
  private final long offset;
  private final int size;

  /** When it was last found changed, or 0. */
  private volatile int changedAt;

  private long hash;
  private Set<String> holders = Collections.emptySet();
  private volatile Set<Integer> landmarks = Collections.emptySet();

  /** The identity hash of its value. */
  private volatile int identity;

  /** Too large to walk, or out of reach, and so taken to change in every test. */
  private volatile boolean unknowable;

  /** Final, with nothing below it that can change. */
  private final boolean constant;

  BeanField(Heap heap, Beans beans, Object bean, Field field) throws ReflectiveOperationException {
    this.heap = heap;
    this.beans = beans;
    this.bean = new WeakReference<>(bean);
    ownerName = field.getDeclaringClass().getName();
    name = field.getName();
    offset = heap.jvm.memory.offset(field);
    size = Layout.sizeOf(field.getType());
    constant = !compare(bean).mutable && !unknowable && Modifier.isFinal(field.getModifiers());
    changedAt = 0;
  }

  boolean isSettled() {
    return constant || bean.get() == null;
  }

  @Override
  public boolean staysInReach() {
    return true;
  }

  @Override
  public Fact check(int seen) {
    if (!hasChangedSince(seen)) {
      return null;
    }
    Fact fill = new Fact(Fact.Kind.FILL, 0).type(ownerName).member(name).aliases(changedAliases());
    synchronized (this) {
      return fill.holders(holders);
    }
  }

  private boolean hasChangedSince(int seen) {
    Object owner = bean.get();
    if (owner != null && !unknowable) {
      compare(owner);
    }
    return changedAt > seen || unknowable;
  }

  /** The fields that lead to this one's value, or it to theirs, and that have changed too. */
  private Set<String> changedAliases() {
    Set<String> aliases = new TreeSet<>();
    for (BeanField other : beans.watched()) {
      boolean overlaps = landmarks.contains(other.identity) || other.landmarks.contains(identity);
      if (other != this && overlaps && other.hasChangedSince(0)) {
        aliases.add(other.ownerName + '.' + other.name);
      }
    }
    return aliases;
  }

  private HeapWalk compare(Object owner) {
    HeapWalk walk = new HeapWalk(heap, beans);
    try {
      if (size != 0) {
        walk.hash = heap.jvm.memory.bits(owner, offset, size);
      } else {
        Object root = heap.jvm.memory.reference(owner, offset);
        identity = System.identityHashCode(root);
        if (!walk.walk(root)) {
          unknowable = true;
        }
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      unknowable = true;
    }
    synchronized (this) {
      changedAt = walk.hash == hash ? changedAt : Changes.tick();
      hash = walk.hash;
      holders = walk.holders;
      landmarks = walk.landmarks;
    }
    return walk;
  }
}
