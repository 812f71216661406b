package winnow.recorder.hook;

import java.lang.reflect.Field;
import winnow.recorder.jvm.DontInline;
import winnow.recorder.jvm.Guard;

/** What hooked methods call. Nothing that goes wrong here reaches a test. */
public final class Hooks {
  /** Hears the events of every thread, never from within the recorder itself. */
  public interface Listener {
    /** Returns a replacement, where the hook takes one, or null to change nothing. */
    Object hear(Event event, Object first, Object second) throws Exception;

    /** Unlike the others, this is called from anywhere, and must not fail. */
    default boolean mayCareAbout(Class<?> type) {
      return false;
    }

    /** Something may have gone unobserved. */
    void fail(Throwable cause);
  }

  /** A method of a framework. */
  public interface Callee {
    Object call(Object target, Object... arguments) throws ReflectiveOperationException;
  }

  private static final Event[] EVENTS = Event.values();
  private static final ThreadLocal<Guard> HELD = new ThreadLocal<>();

  private static volatile Listener listener;
  private static volatile Object systemProperties = System.getProperties();

  private Hooks() {}

  public static Listener listener() {
    return listener;
  }

  public static void listen(Listener newListener) {
    listener = newListener;
    systemProperties = System.getProperties();
  }

  /** For a hook that may replace its first value. */
  public static Object fireForFirst(Object first, Object second, int event) {
    Object answer = fire(first, second, event);
    return answer == null ? first : answer;
  }

  /** For a hook that may replace its second value. */
  public static Object fireForSecond(Object first, Object second, int event) {
    Object answer = fire(first, second, event);
    return answer == null ? second : answer;
  }

  @DontInline
  public static Object fire(Object first, Object second, int number) {
    Event event = EVENTS[number];
    return matters(event, first) ? tell(event, first, second) : null;
  }

  @DontInline
  private static Object tell(Event event, Object first, Object second) {
    Guard guard = Guard.enter();
    if (guard == null) {
      return null;
    }
    try {
      if (event.isOfFramework()) {
        HELD.set(guard);
      }
      return listener.hear(event, first, second);
    } catch (StackOverflowError e) {
      // The hooked code does not run either, so nothing is missed.
      throw e;
    } catch (Throwable e) {
      listener.fail(e);
      return null;
    } finally {
      Guard.leave(guard);
    }
  }

  /** While hearing a framework's event, calls a method whose own events are to be heard too. */
  public static Object invokeHeard(Callee method, Object target, Object... arguments)
      throws ReflectiveOperationException {
    Guard.leave(HELD.get());
    try {
      return method.call(target, arguments);
    } finally {
      Guard.enter();
    }
  }

  /** Rules out, cheaply, most calls of the hottest methods. */
  private static boolean matters(Event event, Object first) {
    if (event.isLook()) {
      return first != null && mayMatter((Class<?>) first);
    }
    if (event == Event.FIELD_GOT || event == Event.FIELD_SET) {
      return mayMatter(((Field) first).getDeclaringClass());
    }
    if (event == Event.PROPERTIES_REPLACED) {
      systemProperties = first;
      return false;
    }
    if (event.isAboutProperties() && systemProperties == null) {
      systemProperties = System.getProperties();
    }
    return !event.isAboutProperties() || first == systemProperties;
  }

  private static boolean mayMatter(Class<?> type) {
    return type.getClassLoader() != null && listener.mayCareAbout(type);
  }
}
