package winnow.recorder.state;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** One object for each static field, and for each way of naming it. No loader is kept alive. */
public final class StaticFields {
  private final Heap heap;
  private final Map<Object, Map<String, StaticReference>> references = new WeakHashMap<>();
  private final Map<Class<?>, Map<String, StaticField>> fields = new WeakHashMap<>();

  public StaticFields(Heap heap) {
    this.heap = heap;
  }

  public synchronized StaticReference reference(ClassLoader loader, String owner, String name) {
    references.putIfAbsent(loader, new HashMap<>());
    Map<String, StaticReference> ofLoader = references.get(loader);
    String key = owner + '.' + name;
    ofLoader.putIfAbsent(key, new StaticReference(this, loader, owner, name));
    return ofLoader.get(key);
  }

  /** Returns null for null, and for a field that a library declares. */
  synchronized StaticField of(Field field) throws ReflectiveOperationException {
    if (field == null || !heap.jvm.project.has(field.getDeclaringClass())) {
      return null;
    }
    fields.putIfAbsent(field.getDeclaringClass(), new HashMap<>());
    Map<String, StaticField> ofClass = fields.get(field.getDeclaringClass());
    ofClass.putIfAbsent(field.getName(), new StaticField(heap, this, field));
    return ofClass.get(field.getName());
  }

  synchronized List<StaticField> all() {
    List<StaticField> all = new ArrayList<>();
    for (Map<String, StaticField> ofClass : fields.values()) {
      all.addAll(ofClass.values());
    }
    return all;
  }
}
