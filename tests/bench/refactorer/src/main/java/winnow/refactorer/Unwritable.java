package winnow.refactorer;

/** There is no way to spell a refactoring at this place, as when two of its edits overlap. */
final class Unwritable extends RuntimeException {
  private static final long serialVersionUID = 1;

  Unwritable(String reason) {
    super(reason);
  }
}
