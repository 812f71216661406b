package winnow.recorder.jvm;

/**
 * The classes on the stack, at a fraction of the cost of its frames. Only a subclass may ask; it is
 * never installed, and checks nothing.
 */
@SuppressWarnings({"deprecation", "removal"})
final class ClassContext extends SecurityManager {
  /** Null where it would be slow, as from Java 24 on, or is not to be had. */
  static ClassContext ifCheap() {
    try {
      String version = System.getProperty("java.specification.version");
      return Platform.isJava8() || Integer.parseInt(version) < 24 ? new ClassContext() : null;
    } catch (RuntimeException refused) {
      return null;
    }
  }

  /** The name of the innermost class that is not the JDK's, or null. */
  String nearest() {
    for (Class<?> type : getClassContext()) {
      if (type.getClassLoader() != null && !type.isSynthetic()) {
        return type.getName();
      }
    }
    return null;
  }
}
