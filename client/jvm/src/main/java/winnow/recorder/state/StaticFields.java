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

  /** Null after a field is added. */
  private List<StaticField> changeable;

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
    if (!ofClass.containsKey(field.getName())) {
      ofClass.put(field.getName(), new StaticField(heap, this, field));
      changeable = null;
    }
    return ofClass.get(field.getName());
  }

  /** All that are not constant, and perhaps more. The list is not changed later. */
  synchronized List<StaticField> changeable() {
    if (changeable == null) {
      changeable = new ArrayList<>();
      for (Map<String, StaticField> ofClass : fields.values()) {
        for (StaticField field : ofClass.values()) {
          if (!field.isConstant()) {
            changeable.add(field);
          }
        }
      }
    }
    return changeable;
  }
}
