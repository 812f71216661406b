package winnow.recorder.state;

import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import winnow.recorder.jvm.DontInline;
import winnow.recorder.jvm.Jvm;

/** What every walk of the heap shares: the layouts of classes, and ways into the JDK's holders. */
public final class Heap {
  final Jvm jvm;

  private final long referent;

  private final ClassValue<Layout> layouts =
      new ClassValue<Layout>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          try {
            return new Layout(type, jvm);
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
          }
        }
      };

  public Heap(Jvm jvm) throws ReflectiveOperationException {
    this.jvm = jvm;
    referent = jvm.memory.offset(Reference.class.getDeclaredField("referent"));
  }

  @DontInline
  Layout layout(Class<?> type) {
    return layouts.get(type);
  }

  Object referent(Object reference) {
    return jvm.memory.reference(reference, referent);
  }

  /** The values that live threads have; unlike get(), it makes no initial one. */
  List<Object> valuesOf(Object threadLocal) throws ReflectiveOperationException {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] threads = new Thread[2 * root.activeCount() + 1];
    int count = root.enumerate(threads);
    List<Thread> live = new ArrayList<>(Arrays.asList(threads).subList(0, count));
    // Virtual threads are not listed, and this may be one.
    if (!live.contains(Thread.currentThread())) {
      live.add(Thread.currentThread());
    }
    List<Object> values = new ArrayList<>();
    for (Thread thread : live) {
      values.add(valueOf(threadLocal, thread));
    }
    return values;
  }

  private Object valueOf(Object threadLocal, Thread thread) throws ReflectiveOperationException {
    boolean inheritable = threadLocal instanceof InheritableThreadLocal;
    Field field =
        Thread.class.getDeclaredField(inheritable ? "inheritableThreadLocals" : "threadLocals");
    Object map = jvm.memory.reference(thread, jvm.memory.offset(field));
    if (map != null) {
      for (Object entry : (Object[]) jvm.memory.field(map, "table")) {
        if (entry != null && referent(entry) == threadLocal) {
          return jvm.memory.field(entry, "value");
        }
      }
    }
    return null;
  }
}
