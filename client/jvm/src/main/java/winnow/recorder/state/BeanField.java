package winnow.recorder.state;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Set;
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

  private volatile int version;
  private long hash;
  private Set<String> holders = Collections.emptySet();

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
  }

  boolean isSettled() {
    return constant || bean.get() == null;
  }

  @Override
  public int version() {
    return version;
  }

  @Override
  public Fact check(int seen) {
    Object owner = bean.get();
    if (owner != null && !unknowable) {
      compare(owner);
    }
    if (version == seen && !unknowable) {
      return null;
    }
    synchronized (this) {
      return new Fact(Fact.Kind.FILL, 0).type(ownerName).member(name).holders(holders);
    }
  }

  private HeapWalk compare(Object owner) {
    HeapWalk walk = new HeapWalk(heap, beans);
    try {
      if (size != 0) {
        walk.hash = heap.jvm.memory.bits(owner, offset, size);
      } else if (!walk.walk(heap.jvm.memory.reference(owner, offset))) {
        unknowable = true;
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      unknowable = true;
    }
    synchronized (this) {
      version += walk.hash == hash ? 0 : 1;
      hash = walk.hash;
      holders = walk.holders;
    }
    return walk;
  }
}
