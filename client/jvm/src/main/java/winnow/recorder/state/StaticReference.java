package winnow.recorder.state;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.SharedState;

/**
 * A static field as an instruction names it. It is resolved at the first check, since neither a
 * transformer nor a probe may load classes.
 */
public final class StaticReference implements SharedState {
  private final StaticFields fields;
  private final WeakReference<ClassLoader> loader;
  private final String owner;
  private final String name;

  private volatile boolean resolved;

  /** Null until it is resolved, and if it is no field of the project. */
  private volatile StaticField field;

  StaticReference(StaticFields fields, ClassLoader loader, String owner, String name) {
    this.fields = fields;
    this.loader = new WeakReference<>(loader);
    this.owner = owner;
    this.name = name;
  }

  /** Whether checking it can never find anything. */
  public boolean isSettled() {
    return resolved && (field == null || field.isConstant());
  }

  @Override
  public Fact check(int seen) {
    try {
      if (!resolved && loader.get() != null) {
        field = fields.of(find(Class.forName(owner.replace('/', '.'), false, loader.get())));
        resolved = true;
      }
    } catch (ReflectiveOperationException | LinkageError unreadable) {
      return new Fact(Fact.Kind.FILL, 0).name(owner).member(name);
    }
    return field == null ? null : field.check(seen);
  }

  private Field find(Class<?> type) {
    for (Field declared : type.getDeclaredFields()) {
      if (declared.getName().equals(name) && Modifier.isStatic(declared.getModifiers())) {
        return declared;
      }
    }
    for (Class<?> implemented : type.getInterfaces()) {
      Field inherited = find(implemented);
      if (inherited != null) {
        return inherited;
      }
    }
    return type.getSuperclass() == null ? null : find(type.getSuperclass());
  }
}
