package winnow.recorder.probe;

import java.util.Arrays;
import winnow.recorder.state.StaticReference;

/** The instructions of a class file that one probe stands for. */
final class Place {
  /** Offsets beyond any code; see docs/formats.md. */
  static final int UNWINDING_IS_SEEN = 0x10000;

  static final int UNWOUND = 0x10001;

  final int method;

  /** Pairs of bytecode offsets. */
  final int[] ranges;

  final StaticReference[] statics;
  final boolean callsLibrary;

  /** The JDK's method is native, and so can have no hook. */
  boolean countsProcessors;

  /** The number of its BLOCK fact, or -1 until it is first reached. */
  int fact = -1;

  /** The number of its LIBRARY_CALL fact, likewise. */
  int libraryCall = -1;

  Place(int method, int[] ranges, StaticReference[] statics, boolean callsLibrary) {
    this.method = method;
    this.ranges = ranges;
    this.statics = statics;
    this.callsLibrary = callsLibrary;
  }

  /** The same, and an offset after all of its own. */
  Place with(int offset) {
    int[] wider = Arrays.copyOf(ranges, ranges.length + 2);
    wider[ranges.length] = offset;
    wider[ranges.length + 1] = offset + 1;
    Place place = new Place(method, wider, statics, callsLibrary);
    place.countsProcessors = countsProcessors;
    return place;
  }
}
