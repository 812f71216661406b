package winnow.recorder.state;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Hashes everything that one object leads to, without running any code of the project. */
final class HeapWalk {
  private static final int OBJECT_BUDGET = 20_000;

  /** Lower, since every field of every bean is walked after each test. */
  private static final int BEAN_BUDGET = 2_000;

  private static final int LANDMARK_BUDGET = 128;

  long hash;

  /** The project classes that have an instance among the objects. */
  final Set<String> holders = new TreeSet<>();

  /** Whether any of the objects can change. */
  boolean mutable;

  /** The identity hashes of the first objects, among which another field's value may be. */
  final Set<Integer> landmarks = new HashSet<>();

  /** Null unless they were asked for, and are all that the walk went by. */
  Readings readings;

  private boolean complete = true;

  private final Heap heap;
  private final Beans beans;
  private final Map<Object, Integer> seen = new IdentityHashMap<>();
  private final Deque<Object> pending = new ArrayDeque<>();

  /** {@code beans} is null unless the walk starts in one of them, and is to end at the others. */
  HeapWalk(Heap heap, Beans beans) {
    this.heap = heap;
    this.beans = beans;
  }

  /** Leaves the array itself out, for one that nobody writes to. */
  boolean walkElements(Object array) throws ReflectiveOperationException {
    if (array instanceof Object[]) {
      openArray(array);
    }
    return openPending();
  }

  /** Returns false if there were too many objects, or some state was out of reach. */
  boolean walk(Object root) throws ReflectiveOperationException {
    refer(root);
    return openPending();
  }

  private boolean openPending() throws ReflectiveOperationException {
    int budget = beans == null ? OBJECT_BUDGET : BEAN_BUDGET;
    while (!pending.isEmpty() && seen.size() <= budget) {
      open(pending.remove());
    }
    return complete && pending.isEmpty();
  }

  private void mix(long value) {
    hash = Long.rotateLeft((hash ^ value) * 0x9E3779B97F4A7C15L, 29) + 1;
  }

  private void refer(Object object) {
    if (object == null) {
      return;
    }
    Layout.Shape shape =
        object instanceof String ? Layout.Shape.VALUE : heap.layout(object.getClass()).shape;
    if (shape == Layout.Shape.VALUE) {
      mix(object.hashCode());
    } else if (shape == Layout.Shape.SEALED_OFF || beans != null && beans.has(object)) {
      mix(System.identityHashCode(object));
    } else if (beans != null && heap.layout(object.getClass()).isWiring) {
      mix(System.identityHashCode(object.getClass())); // A mock that is reset has a new handler.
    } else {
      Integer place = seen.putIfAbsent(object, seen.size());
      mix(place == null ? System.identityHashCode(object.getClass()) : place);
      if (place == null) {
        pending.add(object);
      }
    }
  }

  private void open(Object object) throws ReflectiveOperationException {
    Layout layout = heap.layout(object.getClass());
    mutable |= layout.mutable;
    if (landmarks.size() < LANDMARK_BUDGET) {
      landmarks.add(System.identityHashCode(object));
    }
    complete &= layout.shape != Layout.Shape.HIDDEN;
    if (layout.projectName != null) {
      holders.add(layout.projectName);
    }
    for (Layout.Slot slot : layout.slots) {
      long bits = slot.size == 0 ? 0 : heap.jvm.memory.bits(object, slot.offset, slot.size);
      Object reference = slot.size == 0 ? heap.jvm.memory.reference(object, slot.offset) : null;
      if (readings != null) {
        readings.addField(object, slot.offset, slot.size, reference, bits);
      }
      mix(bits);
      refer(reference);
    }
    if (layout.shape != Layout.Shape.ARRAY && layout.shape != Layout.Shape.FIELDS) {
      readings = null;
    }
    if (layout.shape == Layout.Shape.ARRAY) {
      openArray(object);
    } else if (layout.shape == Layout.Shape.TEXT_BUFFER) {
      refer(object.toString());
    } else if (layout.shape == Layout.Shape.REFERENCE) {
      refer(heap.referent(object));
    } else if (layout.shape == Layout.Shape.THREAD_LOCAL) {
      for (Object value : heap.valuesOf(object)) {
        refer(value);
      }
    }
  }

  /** A pool that gains or loses an empty buffer has not been filled. */
  private boolean isBlank(Object element) {
    if (element instanceof StringBuilder) {
      readings = null;
      return ((StringBuilder) element).length() == 0;
    }
    return element == null;
  }

  private void openArray(Object original) {
    readings = Readings.canCopy(original) ? readings : null;
    Object array = readings == null ? original : readings.addArray(original);
    if (array instanceof Object[]) {
      Object[] elements = (Object[]) array;
      for (int i = 0; i < elements.length; i++) {
        if (!isBlank(elements[i])) {
          mix(i);
          refer(elements[i]);
        }
      }
    } else {
      mix(Arrays.deepHashCode(new Object[] {array}));
    }
  }
}
