package winnow.recorder.state;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import winnow.recorder.trace.SharedState;

/**
 * The beans of one cached context. They outlive a test, so their fields are shared state as static
 * fields are. No bean is kept alive.
 */
public final class Beans {
  private final Heap heap;

  /** By identity hash. One that is displaced is walked into, which is only less precise. */
  private final Map<Integer, WeakReference<Object>> beans = new ConcurrentHashMap<>();

  private final Queue<Object> newcomers = new ConcurrentLinkedQueue<>();
  private final Queue<BeanField> fields = new ConcurrentLinkedQueue<>();

  public Beans(Heap heap) {
    this.heap = heap;
  }

  /**
   * A bean with no fields of the project, such as a map or a cache, counts for those that hold it.
   */
  public void add(Object bean) {
    if (bean != null && isOfProject(bean.getClass()) && !has(bean)) {
      beans.put(System.identityHashCode(bean), new WeakReference<>(bean));
      newcomers.add(bean);
    }
  }

  private boolean isOfProject(Class<?> type) {
    return type != null && (heap.jvm.project.has(type) || isOfProject(type.getSuperclass()));
  }

  /** The fields that can change. Those of new beans are taken as they are now. */
  public List<SharedState> fields() throws ReflectiveOperationException {
    for (Object bean = newcomers.poll(); bean != null; bean = newcomers.poll()) {
      for (Class<?> level = bean.getClass(); level != null; level = level.getSuperclass()) {
        if (heap.jvm.project.has(level)) {
          addFields(bean, level);
        }
      }
    }
    List<SharedState> live = new ArrayList<>();
    for (Iterator<BeanField> each = fields.iterator(); each.hasNext(); ) {
      BeanField field = each.next();
      if (field.isSettled()) {
        each.remove();
      } else {
        live.add(field);
      }
    }
    return live;
  }

  Iterable<BeanField> watched() {
    return fields;
  }

  boolean has(Object object) {
    WeakReference<Object> bean = beans.get(System.identityHashCode(object));
    return bean != null && bean.get() == object;
  }

  private void addFields(Object bean, Class<?> level) throws ReflectiveOperationException {
    for (Field field : level.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        fields.add(new BeanField(heap, this, bean, field));
      }
    }
  }
}
