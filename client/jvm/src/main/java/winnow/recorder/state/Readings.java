package winnow.recorder.state;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import winnow.recorder.jvm.Memory;

/**
 * Every value that one walk read. While each reads the same, a walk would end the same, and reading
 * them again takes a fraction of the time. It keeps the objects alive, so it is held only weakly.
 */
final class Readings {
  private static final int LONGEST_COPY = 1 << 14;

  private final Memory memory;
  private final List<Object[]> arrays = new ArrayList<>();

  /** For each field, its owner and then the object that it held. */
  private Object[] objects = new Object[32];

  /** For each field, its offset and size as one number, and then the bits that it held. */
  private long[] numbers = new long[32];

  private int used;

  Readings(Memory memory) {
    this.memory = memory;
  }

  /** {@code size} is 0 for a reference. */
  void addField(Object owner, long offset, int size, Object reference, long bits) {
    if (used == objects.length) {
      objects = Arrays.copyOf(objects, 2 * used);
      numbers = Arrays.copyOf(numbers, 2 * used);
    }
    objects[used] = owner;
    numbers[used++] = offset << 4 | size;
    objects[used] = reference;
    numbers[used++] = bits;
  }

  /** Whether an array is small enough for a copy not to matter to a test that counts on memory. */
  static boolean canCopy(Object array) {
    return Array.getLength(array) <= LONGEST_COPY;
  }

  /** Returns the copy, which is what the walk must go by, as another thread may be writing. */
  Object addArray(Object array) {
    int length = Array.getLength(array);
    Object copy = Array.newInstance(array.getClass().getComponentType(), length);
    System.arraycopy(array, 0, copy, 0, length);
    arrays.add(new Object[] {array, copy});
    return copy;
  }

  boolean stillHold() {
    for (int i = 0; i < used; i += 2) {
      long offset = numbers[i] >> 4;
      int size = (int) numbers[i] & 0xF;
      if (size == 0
          ? memory.reference(objects[i], offset) != objects[i + 1]
          : memory.bits(objects[i], offset, size) != numbers[i + 1]) {
        return false;
      }
    }
    for (Object[] pair : arrays) {
      if (!isCopy(pair[0], pair[1])) {
        return false;
      }
    }
    return true;
  }

  private static boolean isCopy(Object array, Object copy) {
    if (!(array instanceof Object[])) {
      return Objects.deepEquals(array, copy);
    }
    Object[] now = (Object[]) array;
    Object[] then = (Object[]) copy;
    for (int i = 0; i < now.length; i++) {
      if (now[i] != then[i]) {
        return false;
      }
    }
    return true;
  }
}
