package winnow.recorder.execution;

/** How a test ended. Of the outcomes of its parts, the last here counts. */
public enum Outcome {
  PASSED(1),
  DISABLED(5),
  LEFT_OUT(6),
  PARTIAL(4),
  ABORTED(3),
  FAILED(2);

  /** In proto/trace.proto. */
  final int number;

  Outcome(int number) {
    this.number = number;
  }

  /** Takes the status of a TestExecutionResult. */
  public static Outcome of(Object status) {
    String name = status.toString();
    return "SUCCESSFUL".equals(name) ? PASSED : "ABORTED".equals(name) ? ABORTED : FAILED;
  }

  /** {@code other} may be null. A test that ran in part and was left out in part is aborted. */
  Outcome and(Outcome other) {
    if (other == null || other == this) {
      return this;
    }
    Outcome worse = compareTo(other) > 0 ? this : other;
    return worse.compareTo(PARTIAL) < 0 ? ABORTED : worse;
  }
}
