package winnow.recorder.probe;

import winnow.recorder.state.StaticReference;

/** The instructions of a class file that one probe stands for. */
final class Place {
  final int method;

  /** Pairs of bytecode offsets. */
  final int[] ranges;

  final StaticReference[] statics;
  final boolean callsLibrary;

  /** The number of its BLOCK fact, or -1 until it is first reached. */
  int fact = -1;

  Place(int method, int[] ranges, StaticReference[] statics, boolean callsLibrary) {
    this.method = method;
    this.ranges = ranges;
    this.statics = statics;
    this.callsLibrary = callsLibrary;
  }
}
