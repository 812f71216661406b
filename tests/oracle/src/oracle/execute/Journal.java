package oracle.execute;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import oracle.world.Subject;

/**
 * All that can be seen of one run, as a list that is equal for runs that behave the same. Objects
 * are numbered as they first appear, so identities compare. Boxed floats tell 0.0 from -0.0.
 */
public final class Journal {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return fieldsOf(type);
        }
      };
  private static Journal current;

  private final Input input;
  private final List<Object> entries = new ArrayList<>(128);
  private final Map<Object, Integer> numbers = new IdentityHashMap<>();
  private final List<Object> objects = new ArrayList<>();
  private int calls;

  private record Reference(int number) {
    @Override
    public String toString() {
      return "@" + number;
    }
  }

  private Journal(Input input) {
    this.input = input;
    input.roots().forEach(this::refer);
  }

  static Journal start(Input input) {
    current = new Journal(input);
    return current;
  }

  public static Journal current() {
    return current;
  }

  public Input input() {
    return input;
  }

  /** Returns how many calls came before. */
  public int call(String name, Object value) {
    add(name, value);
    entries.add(input.checksum());
    return calls++;
  }

  public void escape(Object object) {
    call("escape", refer(object));
  }

  void add(String name, Object value) {
    entries.add(name);
    entries.add(value);
  }

  Object refer(Object object) {
    if (object == null) {
      return null;
    }
    Integer number = numbers.get(object);
    if (number == null) {
      number = objects.size();
      numbers.put(object, number);
      objects.add(object);
    }
    return new Reference(number);
  }

  /** Adds the heap, and returns the entries. */
  List<Object> close() throws IllegalAccessException {
    add("count", Subject.count);
    for (int i = 0; i < objects.size(); i++) {
      entries.add(new Reference(i));
      describe(objects.get(i));
    }
    return entries;
  }

  private void describe(Object object) throws IllegalAccessException {
    Class<?> type = object.getClass();
    entries.add(type.isHidden() ? "lambda" : type.getName());
    if (object instanceof int[] array) {
      entries.add(Arrays.toString(array));
    } else if (object instanceof CharSequence || object instanceof Number) {
      entries.add(object.toString());
    } else if (!type.isHidden()) {
      for (Field field : FIELDS.get(type)) {
        Object value = field.get(object);
        add(field.getName(), field.getType().isPrimitive() ? value : refer(value));
      }
    }
  }

  // The JDK's fields are left out, and with them the messages of exceptions.
  private static List<Field> fieldsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    if (type.getClassLoader() == null) {
      return fields;
    }
    fields.addAll(FIELDS.get(type.getSuperclass()));
    for (Field field : type.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        field.setAccessible(true);
        fields.add(field);
      }
    }
    return fields;
  }
}
