package winnow.recorder.probe;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import winnow.recorder.jvm.DontInline;

/** Which project method a thread is in. Each frame keeps its caller's in a local variable. */
public final class Cursor {
  private static final ThreadLocal<Cursor> CURSORS = new ThreadLocal<>();
  private static final Queue<WeakReference<Cursor>> ALL = new ConcurrentLinkedQueue<>();

  final Thread thread = Thread.currentThread();

  /** The probe at that method's entry, or 0 for none. A method restores it when it ends. */
  public int entry;

  /** What {@link #entry} was before the latest call, for the callee to keep. */
  public int caller;

  private Cursor() {}

  @DontInline
  static Cursor ofThisThread() {
    Cursor cursor = CURSORS.get();
    if (cursor == null) {
      cursor = new Cursor();
      ALL.add(new WeakReference<>(cursor));
      CURSORS.set(cursor);
    }
    return cursor;
  }

  /** The other live threads that seem to be inside project code. */
  static List<Cursor> busyElsewhere() {
    List<Cursor> busy = new ArrayList<>();
    for (Iterator<WeakReference<Cursor>> each = ALL.iterator(); each.hasNext(); ) {
      Cursor cursor = each.next().get();
      if (cursor == null || !cursor.thread.isAlive()) {
        each.remove();
      } else if (cursor.entry != 0 && cursor.thread != Thread.currentThread()) {
        busy.add(cursor);
      }
    }
    return busy;
  }
}
