package winnow.recorder.watch;

import java.util.Arrays;
import java.util.Collection;
import winnow.recorder.jvm.Habit;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.jvm.Memory;
import winnow.recorder.state.Heap;
import winnow.recorder.trace.Fact.Facet;
import winnow.recorder.trace.Fact.Reach;
import winnow.recorder.trace.Timeline;

/** Hears the calls of the methods that known-libraries.txt names. */
public final class LibraryWatch {
  private static final int VALUES_USED = 3;

  private final Memory memory;
  private final ReflectionWatch reflection;
  private final CacheWatch caches;
  private final PointcutWatch pointcuts;
  private final PropertyWatch properties;

  public LibraryWatch(
      Jvm jvm, Timeline timeline, Inputs inputs, ReflectionWatch reflection, Heap heap) {
    memory = jvm.memory;
    this.reflection = reflection;
    caches = new CacheWatch(jvm, timeline, inputs, heap);
    pointcuts = new PointcutWatch(jvm, reflection);
    properties = new PropertyWatch(jvm, reflection);
  }

  /** {@code given} are the receiver and then the arguments, of which an overload may have few. */
  public void begins(String habit, Object[] given) throws ReflectiveOperationException {
    Object[] values = Arrays.copyOf(given, VALUES_USED);
    switch (Habit.valueOf(habit)) {
      case CACHES:
        caches.keyAsked(values[1]);
        break;
      case STARTS_CONTEXT:
        caches.contextAsked(values[1]);
        break;
      case ADDS_TO_CONTEXT:
        caches.registryMakesBean(values[0]);
        break;
      case ANSWERS_FROM_STORES:
        caches.storesMayAnswer();
        break;
      case NAMES_STORE:
        storesNamed(values[1]);
        break;
      case SHOWS_BEAN:
        caches.beanMade(values[1] instanceof String ? values[2] : values[1]);
        break;
      case LISTS_METHODS:
        methodsListed((Class<?>) values[1]);
        break;
      case MATCHES_METHODS:
        pointcuts.asked(values[0] == null ? values[1] : values[0], (Class<?>) values[2]);
        break;
      case COLLECTS_PROPERTIES:
        properties.collected(values[0]);
        break;
      default:
        throw new IllegalArgumentException(habit);
    }
  }

  public void ends() throws ReflectiveOperationException {
    caches.ends();
  }

  private void methodsListed(Class<?> type) {
    if (type != null) {
      reflection.seen(type, Facet.METHODS, Reach.ALL, null);
    }
  }

  /** Takes a database's URL, or an operation on Spring's caches. */
  private void storesNamed(Object namer) throws ReflectiveOperationException {
    if (namer == null) {
      return;
    }
    if (namer instanceof String) {
      // Options differ between the users of one database, and may hold a password.
      String url = ((String) namer).split("[;?]", 2)[0];
      caches.storeNamed("content of the database " + url.substring(url.lastIndexOf('@') + 1));
      return;
    }
    Object names = memory.field(namer, "cacheNames");
    if (!(names instanceof Collection) || ((Collection<?>) names).isEmpty()) {
      caches.storeNamed("values of unnamed caches");
      return;
    }
    for (Object name : (Collection<?>) names) {
      caches.storeNamed("values of " + name);
    }
  }
}
