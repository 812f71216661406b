package winnow.recorder.hook;

/** A place in a method of the JDK or a library from which an event is reported. */
final class Hook {
  /** Values other than parameters, which are numbered from 0. */
  static final int NOTHING = -1;

  static final int THIS = -2;
  static final int RESULT = -3;

  /** An array of all the parameters. */
  static final int ARGUMENTS = -4;

  /** As the first value at exit: what is thrown, or null. */
  static final int THROWN = -5;

  /** An array of {@code this} and the parameters, with null for those that are no objects. */
  static final int EVERYTHING = -6;

  static final int LABEL = -7;

  enum Moment {
    ENTRY,
    /** At entry; the listener's answer replaces the parameter that is the second value. */
    ENTRY_REPLACING,
    /** At entry; an answer ends the method at once, with no exit, and is its result if any. */
    INSTEAD,
    /** The first value is the result or {@code this}; the answer replaces a result. */
    RETURN,
    /** On return or throw. */
    EXIT
  }

  final String method;

  /** The start of the descriptors that it applies to. */
  final String descriptor;

  final Moment moment;
  final Event event;
  final int first;
  final int second;

  /** Whether a class may lack every site for its event. */
  final boolean isOptional;

  /** The second value, if that is {@link #LABEL}. */
  String label;

  /** {@code signature} is a method's name, perhaps with the start of its descriptor. */
  Hook(String signature, Moment moment, Event event, int first, int second, boolean isOptional) {
    int bracket = signature.indexOf('(');
    method = bracket < 0 ? signature : signature.substring(0, bracket);
    descriptor = bracket < 0 ? "" : signature.substring(bracket);
    this.moment = moment;
    this.event = event;
    this.first = first;
    this.second = second;
    this.isOptional = isOptional;
  }
}
